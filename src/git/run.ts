// Not execa, which takes longer to load than the start hook's git commands take to run.
import { execFile } from "node:child_process";
import { lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export interface GitResult<Output = string> {
  ok: boolean;
  stdout: Output;
}

/** Runs git and never throws: a missing git or repository is just `ok: false`. Import this file lazily on read paths. */
export async function runGit(cwd: string, args: string[], input = ""): Promise<GitResult> {
  const { ok, stdout } = await runGitForBytes(cwd, args, input, 100_000_000);
  return { ok, stdout: stdout.toString() };
}

export function runGitForBytes(
  cwd: string,
  args: string[],
  input: string,
  maxBuffer = Number.POSITIVE_INFINITY,
): Promise<GitResult<Buffer>> {
  // Windows would otherwise look for git in the repository first.
  process.env.NoDefaultCurrentDirectoryInExePath ??= "1";
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0" };
  const failed = { ok: false, stdout: Buffer.alloc(0) };
  return new Promise<GitResult<Buffer>>((done) => {
    if (isInBareRepository(resolve(cwd))) return done(failed);
    const { stdin } = execFile(
      "git",
      // A repository's own config could otherwise name a monitor command for git to start.
      ["-c", "core.fsmonitor=false", ...args],
      { cwd, env, maxBuffer, encoding: "buffer", windowsHide: true },
      (error, stdout) => done({ ok: !error, stdout }),
    );
    // git may exit without reading.
    stdin?.on("error", () => undefined).end(input);
  }).catch(() => failed);
}

/**
 * A clone can hold a folder that git takes for a repository of its own, with a config that names commands to run.
 * Git's `safe.bareRepository` refuses those only from version 2.38 on.
 */
function isInBareRepository(folder: string): boolean {
  const has = (name: string): boolean => lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined;
  if (has(".git")) return false;
  if (has("HEAD") && (has("refs") || has("commondir"))) return true;
  return folder !== dirname(folder) && isInBareRepository(dirname(folder));
}
