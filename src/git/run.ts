// Not execa, which takes longer to load than the start hook's git commands take to run.
import { execFile } from "node:child_process";

const OUTPUT_BYTES = 100_000_000;

export interface GitResult {
  ok: boolean;
  stdout: string;
}

/** Runs git and never throws: a missing git or repository is just `ok: false`. Import this file lazily on read paths. */
export function runGit(cwd: string, args: string[], input = ""): Promise<GitResult> {
  // Windows would otherwise look for git in the repository first.
  process.env.NoDefaultCurrentDirectoryInExePath ??= "1";
  const options = { cwd, env: { ...process.env, GIT_OPTIONAL_LOCKS: "0" }, maxBuffer: OUTPUT_BYTES, windowsHide: true };
  return new Promise<GitResult>((resolve) => {
    // A repository's own config could otherwise name a monitor command for git to start.
    const { stdin } = execFile("git", ["-c", "core.fsmonitor=false", ...args], options, (error, stdout) =>
      resolve({ ok: !error, stdout }),
    );
    // git may exit without reading.
    stdin?.on("error", () => undefined).end(input);
  }).catch(() => ({ ok: false, stdout: "" }));
}
