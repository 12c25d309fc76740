import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { beforeInterrupt, endTree } from "../store/interrupt.ts";
import { oneLine } from "../text/printable.ts";

const IS_WINDOWS = process.platform === "win32";
const COMPLAINT_CHARACTERS = 300;

interface Outcome {
  failed: boolean;
  stdout: string;
  /** The end of what it wrote to standard error, on one line. */
  complaint: string;
}

/** A private folder, and the programs that run in it. None runs in the repository, whose files it might load. */
export interface Workbench {
  folder: string;
  run(program: string, args: string[], options?: { shell?: true; env?: NodeJS.ProcessEnv }): Promise<Outcome>;
}

/** Neither the folder nor any program outlasts `work`, even when a signal ends this process. */
export async function withWorkbench<T>(work: (bench: Workbench) => Promise<T>): Promise<T> {
  let folder: string | undefined;
  let running: number | undefined;
  const tidy = (): void => {
    endTree(running);
    if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const run: Workbench["run"] = async (program, args, options) => {
    const child = execa(program, args, {
      ...options,
      cwd: folder,
      stdin: "ignore",
      reject: false,
      detached: !IS_WINDOWS,
    });
    running = child.pid;
    // What it left behind would hold its pipes open.
    if (!IS_WINDOWS) child.once("exit", () => endTree(child.pid));
    const { failed, stdout = "", stderr = "" } = await child;
    running = undefined;
    return { failed, stdout, complaint: oneLine(stderr.slice(-COMPLAINT_CHARACTERS)).replace(/\.$/, "") };
  };
  const release = beforeInterrupt(tidy);
  try {
    folder = mkdtempSync(join(tmpdir(), "engram-speech-"));
    return await work({ folder, run });
  } finally {
    tidy();
    release();
  }
}
