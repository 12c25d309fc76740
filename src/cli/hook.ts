import { homedir } from "node:os";
import { EngramError } from "../errors.ts";
import { isHookHost, readHookCall } from "../hosts/hook-call.ts";
import { answerEvent } from "../operations/hook/answer.ts";
import { openWorkspaceFor } from "../operations/hook/open.ts";
import { openWorkspace, personalFolder, type Workspace } from "../store/workspace.ts";
import { readHookInput } from "./hook-input.ts";
import { print } from "./output.ts";

/** Counted from the start of the process. The rest of two seconds is for saving state and exiting. */
const ANSWER_BY_MS = 1600;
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
    const call = readHookCall(await readHookInput(), run);
    if (!call) return;
    const workspace = { ...(await openWorkspaceFor(call.event, call.event.cwd)), ownsProcess: true };
    const withinMs = ANSWER_BY_MS - process.uptime() * 1000;
    print(call.stdout(await answerEvent(workspace, call.event, { host: call.host, withinMs, indexLater })));
  } catch (error) {
    const { recordFailure } = await import("../store/hook-failures.ts");
    await recordFailure(personalFolder(), host, process.cwd(), error);
  }
}

async function indexLater({ cwd }: Workspace): Promise<void> {
  const { spawn } = await import("node:child_process");
  const args = [...process.argv.slice(1, 2), "hook", INDEX_FLAG];
  spawn(process.execPath, args, { cwd, detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => undefined)
    .unref();
}
