import { type MemoryScope, SCOPES } from "../entry/fields.ts";
import { acceptProposals } from "../operations/inbox/accept.ts";
import { listInbox } from "../operations/inbox/list.ts";
import { rejectProposals } from "../operations/inbox/reject.ts";
import { show } from "../operations/show.ts";
import type { Workspace } from "../store/workspace.ts";
import { renderEntry } from "./commands/show.ts";
import { print, say } from "./output.ts";
import { choose } from "./prompt.ts";
import { loadStyle } from "./style.ts";

/** What would only stand between the reader and the text to judge. */
const BOOKKEEPING = ["scope", "created", "updated", "sourceType", "sourceHash", "sourcePart", "proposedFor", "path"];

/** Shows each proposal and applies the user's choice at once, so that stopping loses nothing. */
export async function walkInbox(
  workspace: Workspace,
  { scope, allowSecrets }: { scope?: MemoryScope; allowSecrets?: boolean },
): Promise<void> {
  const { results } = await listInbox(workspace, {});
  const style = await loadStyle();
  if (results.length === 0) say("No proposals.");
  if (results.length > 1) say("Esc stops, and keeps your answers. `engram inbox accept --all` takes every proposal.");
  for (const [at, { id, proposedFor }] of results.entries()) {
    print(`\n${renderEntry(await show(workspace, { id, scope: "inbox" }), style, BOOKKEEPING)}\n`);
    const first = scope ?? proposedFor;
    const scopes = [first, ...SCOPES.filter((each) => each !== first)];
    const answer = await choose<MemoryScope | "reject" | "skip">(`${at + 1} of ${results.length}`, [
      ...scopes
        .filter((each) => each === "personal" || workspace.project)
        .map((value) => ({ label: `Accept into ${value} memory`, value })),
      { label: "Reject", hint: "it will not be proposed again", value: "reject" },
      { label: "Skip", value: "skip" },
    ]);
    if (!answer) return;
    if (answer === "reject") await rejectProposals(workspace, { ids: [id] });
    else if (answer !== "skip") {
      const { failed, warnings } = await acceptProposals(workspace, { ids: [id], scope: answer, allowSecrets });
      for (const text of [...failed.map(({ message, hint = "" }) => `${message} ${hint}`), ...warnings]) say(text);
    }
  }
}
