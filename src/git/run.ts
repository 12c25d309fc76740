import { execa } from "execa";

export interface GitResult {
  ok: boolean;
  stdout: string;
}

/** Runs git and never throws: a missing git or repository is just `ok: false`. Import this file lazily on read paths. */
export async function runGit(cwd: string, args: string[], input = ""): Promise<GitResult> {
  // A repository's own config could otherwise name a monitor command for git to start.
  const { failed, stdout } = await execa("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd,
    input,
    env: { GIT_OPTIONAL_LOCKS: "0" },
    reject: false,
    stripFinalNewline: false,
  });
  return { ok: !failed, stdout: stdout ?? "" };
}
