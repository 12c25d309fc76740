import { runGit } from "./run.ts";

/** The NUL-separated fields that a git command prints; none when it fails. */
export async function gitFields(cwd: string, args: string[], input?: string): Promise<string[]> {
  return (await runGit(cwd, args, input)).stdout.split("\0").filter(Boolean);
}

/** Tracked files, and untracked ones that are not ignored. */
export async function listFiles(root: string): Promise<string[]> {
  return [...new Set(await gitFields(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]))];
}

export function listFilesAt(root: string, commit: string): Promise<string[]> {
  return gitFields(root, ["ls-tree", "-r", "-z", "--name-only", commit]);
}

/** Those of `paths` that an ignore rule matches and that are not tracked in spite of it. */
export async function ignoredAmong(root: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // "./" keeps a leading colon from being pathspec magic. With the index, one path in a submodule would fail them all.
  const input = paths.map((path) => `./${path}\0`).join("");
  const matched = await gitFields(root, ["check-ignore", "--no-index", "--stdin", "-z"], input);
  const ignored = new Set(matched.map((path) => path.slice(2)));
  if (ignored.size > 0) for (const path of await gitFields(root, ["ls-files", "-z"])) ignored.delete(path);
  return ignored;
}

/** Files with one of `extensions` that hold one of `words` as a whole word. */
export function filesWithWords(root: string, words: string[], extensions: string[]): Promise<string[]> {
  const patterns = words.flatMap((word) => ["-e", word]);
  const globs = extensions.map((extension) => `*${extension}`);
  return gitFields(root, ["grep", "--untracked", "--no-color", "-lzwFI", ...patterns, "--", ...globs]);
}
