import { grantTrust } from "../operations/trust.ts";
import type { Workspace } from "../store/workspace.ts";
import { spellInvisible } from "../text/printable.ts";
import { say } from "./output.ts";
import { confirm } from "./prompt.ts";

/** A terminal alone is not enough, as some hosts give their agent's shell one. Gives whether the answer was yes. */
export async function approveEvidence(
  workspace: Workspace,
  id: string,
  { command, hash }: { command: string; hash: string },
  suggested: boolean,
): Promise<boolean> {
  say(`The evidence of ${id} is this command:\n${spellInvisible(command)}`);
  if (!(await confirm("Let engram run it, as you, in this project?", suggested))) return false;
  await grantTrust(workspace, { id, hash, of: "evidence" });
  say("Approved until the command changes.");
  return true;
}
