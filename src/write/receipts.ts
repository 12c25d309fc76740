import { readFields } from "../entry/parse.ts";
import type { Entry } from "../entry/schema.ts";
import { leaveReceipts } from "../provenance/chain.ts";
import type { ReceiptEvent } from "../provenance/receipt.ts";
import type { Workspace } from "../store/workspace.ts";
import { contentHash } from "../text/sha256.ts";
import type { Change } from "./change.ts";

interface Applied {
  change: Change;
  after?: { text: string; entry: Entry };
}

/** One append for each chain that the batch touched. Gives a warning for a chain that cannot be written. */
export async function recordWrites(workspace: Workspace, applied: Applied[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const chain of ["project", "personal"] as const) {
    const own = applied.filter(({ change }) => (change.store.scope === "personal") === (chain === "personal"));
    warnings.push(...(await leaveReceipts(workspace, chain, own.map(receiptOf))));
  }
  return warnings;
}

function receiptOf({ change: { action, store, before }, after }: Applied): ReceiptEvent {
  return {
    kind: "write",
    operation: action,
    entry: after?.entry.id ?? readFields(before?.text ?? "").fields.id ?? "",
    scope: store.scope,
    before: before && contentHash(before.text),
    after: after && contentHash(after.text),
    ...(action === "add" && after?.entry.author && { author: after.entry.author }),
  };
}
