import { writeJournal } from "../../ingest/capture/journal.ts";
import type { DraftedSource } from "../../ingest/intake/draft.ts";
import type { Asked } from "../../ingest/intake/place.ts";
import { type Added, takeIn } from "../../ingest/intake/take-in.ts";
import type { RecordingOptions } from "../../models/speech.ts";
import { leaveReceipts } from "../../provenance/chain.ts";
import type { ReceiptEvent } from "../../provenance/receipt.ts";
import { defaultScope, storeToWrite } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { redacted } from "../../write/screening.ts";
import { readSources } from "./read-sources.ts";

interface Input extends Asked, RecordingOptions {
  sources: string[];
  as?: string;
  dryRun?: boolean;
}

export async function runIngest(
  workspace: Workspace,
  { sources: args, as, model, language, speaker, date, ...asked }: Input,
) {
  const read = await readSources(workspace, args, as, { model, language, speaker, date });
  const { sources } = read;
  if (asked.accept && sources.some(({ home }) => home === "project")) storeToWrite(workspace, asked.scope);
  const { added, skipped, warnings } = await takeIn(workspace, sources, asked);
  for (const { sourceRef, entry, change } of await writeJournal(workspace, read.conversations, asked.dryRun)) {
    const { id, scope, title, type } = entry;
    if (change) added.push({ source: sourceRef, id, scope, title, type });
  }
  const unrecorded = asked.dryRun
    ? []
    : await leaveReceipts(workspace, defaultScope(workspace), receiptsOf(sources, added));
  return {
    added,
    skipped: [...(await redacted(read.skipped)), ...skipped],
    failed: await redacted(read.failed),
    warnings: [...new Set([...(await redacted(read.warnings)), ...warnings, ...unrecorded])],
  };
}

/** One for each source that brought something. */
function receiptsOf(sources: DraftedSource[], added: Added[]): ReceiptEvent[] {
  const counts = new Map<string, number>();
  for (const { source, scope } of added) counts.set(source, (counts.get(source) ?? 0) + Number(scope !== "journal"));
  return sources.flatMap(({ name, hash, drafts }): ReceiptEvent[] => {
    const count = counts.get(name);
    if (count === undefined) return [];
    return [{ kind: "ingest", source: name, sourceHash: hash, added: count, skipped: drafts.length - count }];
  });
}
