import * as z from "zod/mini";
import { readDate } from "../../entry/dates.ts";
import type { Scope } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { chainPath } from "../../provenance/chain.ts";
import { lastReceipts } from "../../provenance/read.ts";
import { RECEIPT_KINDS } from "../../provenance/receipt.ts";
import { defaultScope, storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { counted } from "../../text/printable.ts";
import { defineOperation } from "../operation.ts";
import { atLeast, writeScope } from "../shapes.ts";

export const DEFAULT_RECEIPTS = 20;

/** The other fields depend on the kind. */
export function receiptSchema() {
  return z.looseObject({
    seq: z.int(),
    prev: z.string(),
    kind: z.enum(RECEIPT_KINDS),
    time: z.string(),
    hash: z.string(),
  });
}

/** The chain of a scope that exists here. */
export function chainOf(workspace: Workspace, scope: Scope = defaultScope(workspace)): string {
  return chainPath(workspace, storeOf(workspace, scope).scope);
}

/** The latest receipts, oldest first. It does not check the chain. */
export const receiptLog = defineOperation({
  input: z.strictObject({
    scope: writeScope(),
    kind: z.optional(z.enum(RECEIPT_KINDS)),
    conversation: z.optional(z.string()),
    since: z.optional(z.string()),
    until: z.optional(z.string()),
    limit: atLeast(1),
  }),
  output: () => z.object({ results: z.array(receiptSchema()), more: z.boolean(), warnings: z.array(z.string()) }),
  async run(workspace, { scope, kind, conversation, since, until, limit = DEFAULT_RECEIPTS }) {
    let unreadable = 0;
    const found = lastReceipts(chainOf(workspace, scope), limit + 1, {
      kinds: kind && [kind],
      conversation,
      since: timeOf("since", since),
      until: timeOf("until", until),
      onUnreadable: () => unreadable++,
    });
    const skipped = `Skipped ${counted(unreadable, "unreadable line")}; run \`engram provenance verify\`.`;
    return { results: found.slice(-limit), more: found.length > limit, warnings: unreadable > 0 ? [skipped] : [] };
  },
});

function timeOf(name: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const reading = readDate(typed);
  if ("error" in reading) throw new EngramError("usage", `${name} ${reading.error}.`);
  return Date.parse(reading.iso);
}
