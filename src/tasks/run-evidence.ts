import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { execa } from "execa";
import { beforeInterrupt, endTree } from "../store/interrupt.ts";

const OUTPUT_CHARACTERS = 2000;
const LAST_OUTPUT_WAIT_MS = 200;
const IS_WINDOWS = process.platform === "win32";

interface Outcome {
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
  const release = beforeInterrupt(() => endTree(child.pid));
  try {
    const [code] = await Promise.race([once(child, "exit"), child.then(({ exitCode }) => [exitCode])]);
    clearTimeout(timer);
    if (!IS_WINDOWS) endTree(child.pid);
    // A process that left the group may hold the pipes open for ever.
    await Promise.race([child, pause(LAST_OUTPUT_WAIT_MS, undefined, { ref: false })]);
    return { result: timedOut ? "timed-out" : code === 0 ? "passed" : "failed", output: output.trim() };
  } finally {
    clearTimeout(timer);
    release();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
}
