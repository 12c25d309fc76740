import * as z from "zod/mini";
import { decide } from "../../guard/decide.ts";
import { allSources, placeOf } from "../../guard/sources.ts";
import type { Workspace } from "../../store/workspace.ts";
import { type Evidence, isApproved } from "../../tasks/approval.ts";
import { described } from "../shapes.ts";

const DEFAULT_SECONDS = 120;
const MOST_SECONDS = 86_400;

export const timeoutInput = () =>
  described(
    z.int().check(z.gte(1), z.lte(MOST_SECONDS)),
    `Seconds that evidence may take. Default: ${DEFAULT_SECONDS}.`,
  );

export function proofSchema() {
  return z.object({
    result: z.enum(["none", "unapproved", "blocked", "passed", "failed", "timed-out"]),
    detail: z.optional(z.string()),
  });
}

export type Proof = z.output<ReturnType<typeof proofSchema>>;

/** Runs a task's evidence, if this user approved it, the caller is no agent's tool, and the guard does not object. */
export async function prove(workspace: Workspace, task: Evidence, seconds = DEFAULT_SECONDS): Promise<Proof> {
  const command = task.evidence;
  if (command === undefined) return { result: "none" };
  if (workspace.agent || !isApproved(workspace, task)) {
    return { result: "unapproved", detail: `To approve it, run in your own terminal: engram trust ${task.id}` };
  }
  const place = placeOf(workspace);
  const shell = process.platform === "win32" ? "powershell" : "bash";
  const found = await decide([{ kind: "command", command, shell }], await allSources(workspace), {
    ...place,
    cwd: place.root,
  });
  if (found?.action === "block" || found?.action === "ask") {
    return { result: "blocked", detail: `[${found.rule}] ${found.reason}` };
  }
  const { runEvidence } = await import("../../tasks/run-evidence.ts");
  const { result, output } = await runEvidence(command, place.root, seconds);
  const late = result === "timed-out" ? `It was ended after ${seconds} s; --timeout gives it longer.` : "";
  return { result, detail: (result !== "passed" && `${output}\n${late}`.trim()) || undefined };
}
