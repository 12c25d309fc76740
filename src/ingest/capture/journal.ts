import { basename } from "node:path";
import { fileNameOf } from "../../entry/file-name.ts";
import { derivedId } from "../../entry/id.ts";
import { patchEntry } from "../../entry/patch.ts";
import type { Entry } from "../../entry/schema.ts";
import { serializeEntry } from "../../entry/serialize.ts";
import { redactSecrets, scanSecrets } from "../../scan/secrets.ts";
import { readEntryFile } from "../../store/entry-file.ts";
import { listEntryFiles } from "../../store/listing.ts";
import { type Store, storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { nameHash } from "../../text/hash.ts";
import type { Change } from "../../write/change.ts";
import { writeFiles } from "../../write/write.ts";
import { itemsOf, journalFields, LIST_NAMES, type Summary } from "../transcripts/summary.ts";

const HASHED_DIGITS = 16;

export interface Told {
  /** Its secrets must be masked already. */
  summary: Summary;
  /** The same whether the conversation is captured or its transcript ingested, so that it gets one entry. */
  key: string;
  sourceRef: string;
  /** Its file in the journal, if known. Without it, the journal is listed. */
  name?: string;
}

/** Creates or updates the entry of each conversation in which something was asked, with one write. */
export async function writeJournal(workspace: Workspace, conversations: Told[], dryRun = false) {
  const store = storeOf(workspace, "journal");
  const drafts = conversations.flatMap((told) => draftOf(workspace, told) ?? []);
  if (drafts.length === 0) return [];
  const plan = () => {
    const listed = drafts.every(({ told }) => told.name) ? [] : listEntryFiles(store.entries).names;
    const names = new Map(listed.map((name) => [markOf(basename(name)), name]));
    // Of two copies of one transcript, the last counts.
    const distinct = new Map(drafts.map((draft) => [markOf(draft.entry.id), draft]));
    const written = [...distinct].map(([mark, { told, entry }]) => ({
      sourceRef: told.sourceRef,
      ...recorded(store, entry, told.name ?? names.get(mark)),
    }));
    return { written, changes: written.flatMap(({ change }) => change ?? []) };
  };
  return (dryRun ? plan() : (await writeFiles(workspace, [store], plan)).plan).written;
}

function draftOf({ project, repository, now }: Workspace, told: Told): { told: Told; entry: Entry } | undefined {
  const { summary, key, sourceRef } = told;
  const fields = journalFields(summary, project?.root ?? repository?.root);
  if (!fields) return undefined;
  const timeOf = (text = ""): number => (Date.parse(text) > 0 ? Date.parse(text) : now());
  const [started, ended] = [timeOf(summary.started), timeOf(summary.ended)];
  const id = derivedId(started, nameHash(key) + nameHash(`${fields.title}\0${key}`) + nameHash(fields.title));
  const [created, updated] = [new Date(started).toISOString(), new Date(Math.max(started, ended)).toISOString()];
  return { told, entry: { ...fields, sourceType: "conversation", sourceRef, id, scope: "journal", created, updated } };
}

/** The part of an id, or of a file name that begins with one, that does not come from the time. */
function markOf(name: string): string {
  return name.replace(/-.*/s, "").slice(-HASHED_DIGITS);
}

/** The conversation's file, and the change that it needs, if any. */
function recorded(store: Store, entry: Entry, known?: string): { entry: Entry; name: string; change?: Change } {
  const before = known === undefined ? undefined : readEntryFile(store, known);
  const base = { action: "capture", store, screened: true } as const;
  const { id, title, body, created, updated } = entry;
  if (!before || !("entry" in before)) {
    const name = `${created.slice(0, 10)}/${fileNameOf(id, title)}`;
    return { entry, name, change: { ...base, text: serializeEntry(entry) } };
  }
  const isSame = before.entry.body === body;
  const change = isSame ? undefined : { ...base, before, text: patchEntry(before.text, { body, updated }) };
  return { entry: before.entry, name: before.name, change };
}

/** The summary with its secrets masked. The items in `clean` were masked on an earlier turn. */
export async function maskedSummary(summary: Summary, clean: string[] = []): Promise<Summary> {
  const fresh = itemsOf(summary).filter((item) => !clean.includes(item));
  if (fresh.length === 0 || (await scanSecrets(fresh.join("\n"))).length === 0) return summary;
  const masked = { ...summary };
  for (const name of LIST_NAMES) masked[name] = [...new Set(await Promise.all(summary[name].map(redactSecrets)))];
  return masked;
}
