import { EngramError } from "../errors.ts";
import { commitOf } from "./changes.ts";
import { gitFields } from "./files.ts";
import { runGit } from "./run.ts";

/** A file in a commit or in the index. */
export interface GitFile {
  path: string;
  blob: string;
  isLink: boolean;
}

/** The commits that a range compares. With no `from` nothing is committed yet; with no `to` it ends at the files on disk. */
export interface Range {
  from?: string;
  to?: string;
}

const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
const DEEPEN = "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`.";

export async function filesAt(root: string, commit: string, folder: string): Promise<GitFile[]> {
  const { ok, stdout } = await runGit(root, ["ls-tree", "-r", "-z", commit, "--", folder]);
  if (!ok) throw new EngramError("unreadable", `Git cannot list the files of commit ${commit}.`, "Run `git fsck`.");
  return [...stdout.matchAll(/(\d+) blob (\w+)\t([^\0]*)\0/g)].map(([, mode, blob = "", path = ""]) => ({
    path,
    blob,
    isLink: mode === LINK_MODE,
  }));
}

/** The files that the next commit adds or changes. */
export async function stagedFiles(root: string): Promise<GitFile[]> {
  const args = ["diff", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AMT"];
  const fields = await gitFields(root, args);
  return fields.flatMap((field, at) => {
    const [, mode, , blob = ""] = field.split(" ");
    if (at % 2 === 1 || mode === SUBMODULE_MODE) return [];
    return { path: fields[at + 1] ?? "", blob, isLink: mode === LINK_MODE };
  });
}

/** A file that git could not merge, with the versions that went into it. */
interface Conflicted {
  blobs: string[];
  isUnmerged: boolean;
}

/** By path, the conflicts below `folder`. The index remembers one past `git add`, until the next checkout or merge. */
export async function conflictedFiles(root: string, folder: string): Promise<Map<string, Conflicted>> {
  const args = ["ls-files", "-z", "-t", "--unmerged", "--resolve-undo", "--", `:(literal)${folder}`];
  const files = new Map<string, Conflicted>();
  for (const field of await gitFields(root, args)) {
    const [, tag, blob = "", path = ""] = /^(\w) \d+ (\w+) \d\t(.*)/s.exec(field) ?? [];
    const { blobs = [], isUnmerged = tag === "M" } = files.get(path) ?? {};
    files.set(path, { blobs: [...blobs, blob], isUnmerged });
  }
  return files;
}

/** The files below `folder` that git knows to be on disk just as `commit` has them. */
export async function unchangedSince(root: string, commit: string, folder: string): Promise<string[]> {
  const [indexed, differing] = await Promise.all([
    gitFields(root, ["ls-files", "-z", "-v", "--", folder]),
    runGit(root, ["diff-index", "--name-only", "-z", "--relative", commit, "--", folder]),
  ]);
  const changed = new Set(differing.stdout.split("\0"));
  // Any other tag marks a file that git does not look at, such as one assumed unchanged.
  const watched = indexed.filter((line) => line.startsWith("H ")).map((line) => line.slice(2));
  return differing.ok ? watched.filter((path) => !changed.has(path)) : [];
}

export async function commitTime(root: string, commit: string): Promise<number> {
  return Number.parseInt(await answer(root, "rev-list", "-1", "--timestamp", commit, "--"), 10) * 1000;
}

/** Where the current branch stood at `time`. Only first parents count: a branch's work is known from its merge on. */
export async function commitAt(root: string, time: number): Promise<string> {
  const latest = `--min-age=${Math.max(0, Math.floor(time / 1000))}`;
  const commit = await answer(root, "rev-list", "-1", "--first-parent", latest, "HEAD", "--");
  if (commit) return commit;
  const first = await answer(root, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--");
  if (!first) throw new EngramError("not_found", "This branch has no commits yet.", "Commit .engram first.");
  const begins = `begins at ${new Date(await commitTime(root, first)).toISOString()}, after ${new Date(time).toISOString()}`;
  if (await isShallow(root)) throw new EngramError("not_found", `This shallow clone's history ${begins}.`, DEEPEN);
  throw new EngramError("not_found", `This branch's history ${begins}.`, "Name a later date.");
}

/** Reads `A..B`, `A...B`, `A` or nothing, as `git diff` does. Only commit hashes come out, so none is an option. */
export async function resolveRange(root: string, range: string | undefined): Promise<Range> {
  if (range === undefined) return { from: await commitOf(root, "HEAD") };
  const [, left, dots, right] = /^(.*?)(\.{2,3})(.*)$/.exec(range) ?? [];
  if (!dots) return { from: await namedCommit(root, range) };
  const [from, to] = [await namedCommit(root, left || "HEAD"), await namedCommit(root, right || "HEAD")];
  if (dots === "..") return { from, to };
  return { from: await mergeBase(root, from, to, range, "Compare the two ends, with two dots."), to };
}

/** Where two commits parted. `named` is what the user called them. */
export async function mergeBase(
  root: string,
  one: string,
  other: string,
  named: string,
  hint: string,
): Promise<string> {
  const base = await answer(root, "merge-base", one, other);
  if (base) return base;
  throw await notInHistory(root, `common ancestor for ${named}`, hint);
}

export async function notInHistory(root: string, what: string, hint: string): Promise<EngramError> {
  return (await isShallow(root))
    ? new EngramError("not_found", `This shallow clone has no ${what}.`, DEEPEN)
    : new EngramError("not_found", `Git has no ${what}.`, hint);
}

export async function namedCommit(root: string, ref: string): Promise<string> {
  const commit = await commitOf(root, ref);
  if (commit) return commit;
  throw await notInHistory(root, `commit "${ref}"`, "Check the name, or fetch it first.");
}

async function isShallow(root: string): Promise<boolean> {
  return (await answer(root, "rev-parse", "--is-shallow-repository")) === "true";
}

async function answer(root: string, ...args: string[]): Promise<string> {
  return (await runGit(root, args)).stdout.trim();
}
