import { lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { EngramError, systemCode } from "../errors.ts";
import { findRepository } from "../git/repository.ts";
import { runGit } from "../git/run.ts";

export const NEVER_WALKED =
  /(?:^|\/)(?:\.engram|\.git|\.obsidian|\.trash|node_modules|__MACOSX)(?:\/|$)|(?:^|\/)(?:\._|~\$)/i;

/** What a walk found, as sorted paths below the folder with forward slashes. */
export interface FolderListing {
  files: string[];
  /** Links, special files, nested repositories and folders that cannot be listed. */
  passed: { path: string; reason: string }[];
}

/** Lists a real folder without following links. Git says what is ignored. */
export async function listFolder(folder: string): Promise<FolderListing> {
  const listing: FolderListing = { files: [], passed: [] };
  const paths = await unignoredIn(folder, listing);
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

async function unignoredIn(folder: string, listing: FolderListing): Promise<string[]> {
  const repository = findRepository(folder);
  if (repository) {
    // Naming an ignored folder is asking for it.
    const isIgnored = repository.root !== folder && (await runGit(folder, ["check-ignore", "--quiet", "."])).ok;
    return isIgnored ? walk(folder, "", listing) : listedByGit(folder);
  }
  const paths = walk(folder, "", listing);
  if (!paths.some((path) => basename(path) === ".gitignore")) return paths;
  // Git reads ignore files only for a repository, so an empty one stands in.
  const standIn = mkdtempSync(join(tmpdir(), "engram-walk-"));
  try {
    await runGit(standIn, ["--git-dir", standIn, "init", "--bare", "--template="]);
    return await listedByGit(folder, ["--git-dir", standIn, "--work-tree", folder]);
  } finally {
    rmSync(standIn, { recursive: true, force: true });
  }
}

async function listedByGit(folder: string, options: string[] = []): Promise<string[]> {
  const { ok, stdout } = await runGit(folder, [
    ...options,
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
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
