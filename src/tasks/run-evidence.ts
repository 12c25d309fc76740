import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { execa } from "execa";

const OUTPUT_CHARACTERS = 2000;
const LAST_OUTPUT_WAIT_MS = 200;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const IS_WINDOWS = process.platform === "win32";

export interface Outcome {
  result: "passed" | "failed" | "timed-out";
  /** The end of what it printed. */
  output: string;
}

/** Runs a command in the system's shell. Whatever it started ends with it, or at the time limit. */
export async function runEvidence(command: string, cwd: string, seconds: number): Promise<Outcome> {
  // execa's own timeout would end the shell alone, so the command gets a process group to end instead.
  const child = execa(command, {
    shell: true,
    cwd,
    stdin: "ignore",
    buffer: false,
    reject: false,
    detached: !IS_WINDOWS,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-OUTPUT_CHARACTERS);
    });
  }
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    endTree(child.pid);
  }, seconds * 1000);
  const passOn = (signal: NodeJS.Signals): void => {
    endTree(child.pid);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, passOn);
  try {
    const [code] = await Promise.race([once(child, "exit"), child.then(({ exitCode }) => [exitCode])]);
    clearTimeout(timer);
    if (!IS_WINDOWS) endTree(child.pid);
    // A process that left the group may hold the pipes open for ever.
    await Promise.race([child, pause(LAST_OUTPUT_WAIT_MS, undefined, { ref: false })]);
    return { result: timedOut ? "timed-out" : code === 0 ? "passed" : "failed", output: output.trim() };
  } finally {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, passOn);
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
}

function endTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) return void execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The whole group has ended already.
  }
}
