import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { EngramError, systemCode } from "../errors.ts";
import { findRepository } from "../git/repository.ts";

export const NEVER_WALKED =
  /(?:^|\/)(?:\.engram|\.git|\.obsidian|\.trash|node_modules|__MACOSX)(?:\/|$)|(?:^|\/)(?:\._|~\$)/i;

/** What a walk found, as sorted paths below the folder with forward slashes. */
export interface FolderListing {
  files: string[];
  /** Links, special files, nested repositories and folders that cannot be listed. */
  passed: { path: string; reason: string }[];
}

/** Lists a real folder without following links. In a repository, git says what is ignored. */
export async function listFolder(folder: string): Promise<FolderListing> {
  const listing: FolderListing = { files: [], passed: [] };
  const paths = (await listedByGit(folder)) ?? walk(folder, "", listing);
  const isReal = new Map<string, boolean>();
  for (const path of [...new Set(paths)].filter((each) => !NEVER_WALKED.test(each)).sort()) {
    const file = join(folder, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) continue;
    // Git still lists a tracked file after its folder has been replaced by a link.
    const parent = dirname(file);
    if (!isReal.has(parent)) isReal.set(parent, realpathSync.native(parent) === parent);
    if (stats.isFile() && isReal.get(parent)) listing.files.push(path);
    else
      listing.passed.push({
        path,
        reason: stats.isDirectory() ? "it is another repository" : "it is a link or special file",
      });
  }
  return listing;
}

/** Undefined outside a repository, and for an ignored folder: naming one is asking for it. */
async function listedByGit(folder: string): Promise<string[] | undefined> {
  const repository = findRepository(folder);
  if (!repository) return undefined;
  const { runGit } = await import("../git/run.ts");
  if (repository.root !== folder && (await runGit(folder, ["check-ignore", "--quiet", "."])).ok) return undefined;
  const { ok, stdout } = await runGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  if (ok) return stdout.split("\0").filter(Boolean);
  throw new EngramError(
    "io",
    `git cannot say which files in ${folder} are ignored.`,
    "Check `git status` there, or name the files.",
  );
}

function walk(folder: string, below: string, listing: FolderListing): string[] {
  try {
    return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
      const path = below + entry.name;
      if (!entry.isDirectory() || NEVER_WALKED.test(path)) return path;
      // What a repository below ignores is not known here.
      return lstatSync(join(folder, path, ".git"), { throwIfNoEntry: false })
        ? path
        : walk(folder, `${path}/`, listing);
    });
  } catch (error) {
    if (!systemCode(error)) throw error;
    listing.passed.push({ path: below, reason: `it cannot be listed (${systemCode(error)})` });
    return [];
  }
}
