import { homedir } from "node:os";
import { EngramError } from "../errors.ts";
import { isHookHost, readHookCall } from "../hosts/hook-call.ts";
import { answerEvent } from "../operations/hook/answer.ts";
import { openWorkspace, personalFolder, type Workspace } from "../store/workspace.ts";
import { print } from "./output.ts";

/** Counted from the start of the process. The rest of two seconds is for saving state and exiting. */
const ANSWER_BY_MS = 1600;
const STDIN_WAIT_MS = 700;
const STDIN_BYTES = 32 * 1024 * 1024;
const INDEX_FLAG = "--finish-index";

/** `engram hook <host>`. Whatever goes wrong, it prints nothing and is kept for `doctor`. */
export async function runHook([host = "", ...flags]: string[]): Promise<void> {
  try {
    if (host === INDEX_FLAG) {
      const { finishIndex } = await import("../operations/hook/finish-index.ts");
      return await finishIndex(await openWorkspace());
    }
    if (!isHookHost(host)) {
      throw new EngramError("usage", `There is no hook for "${host}".`, "Use claude, codex, gemini or cursor.");
    }
    const run = { host, global: flags.includes("--global"), userHome: homedir(), env: process.env };
    const call = readHookCall(await readPayload(), run);
    if (!call) return;
    const workspace = await openWorkspace({ cwd: call.event.cwd });
    const withinMs = ANSWER_BY_MS - process.uptime() * 1000;
    print(call.stdout(await answerEvent(workspace, call.event, { host: call.host, withinMs, indexLater })));
  } catch (error) {
    const { recordFailure } = await import("../store/hook-failures.ts");
    await recordFailure(personalFolder(), host, process.cwd(), error);
  }
}

/** Standard input, or what has come of it when the host leaves it open. */
function readPayload(): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void => resolve(Buffer.concat(chunks).toString());
    // One more turn of the loop reads what arrived while a busy machine kept this process waiting.
    setTimeout(() => setImmediate(finish), STDIN_WAIT_MS);
    process.stdin.on("end", finish).on("error", reject);
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= STDIN_BYTES) chunks.push(chunk);
      else reject(new EngramError("refused", `The event is larger than ${STDIN_BYTES / 2 ** 20} MiB.`));
    });
  });
}

async function indexLater({ cwd }: Workspace): Promise<void> {
  const { spawn } = await import("node:child_process");
  const args = [...process.argv.slice(1, 2), "hook", INDEX_FLAG];
  spawn(process.execPath, args, { cwd, detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => undefined)
    .unref();
}
