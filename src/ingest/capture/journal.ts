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

/** The part of a derived id that does not come from the time. */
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

/** Creates or updates a conversation's entry. Undefined until something was asked. */
export async function writeJournal(workspace: Workspace, told: Told, dryRun = false) {
  const { project, repository, now } = workspace;
  const fields = journalFields(told.summary, project?.root ?? repository?.root);
  if (!fields) return undefined;
  const store = storeOf(workspace, "journal");
  const timeOf = (text = ""): number => (Date.parse(text) > 0 ? Date.parse(text) : now());
  const [started, ended] = [timeOf(told.summary.started), timeOf(told.summary.ended)];
  const id = derivedId(started, nameHash(told.key) + nameHash(`${fields.title}\0${told.key}`) + nameHash(fields.title));
  const updated = new Date(Math.max(started, ended)).toISOString();

  const plan = (): { changes: Change[]; entry: Entry; name?: string } => {
    const before = fileOf(store, id, told.name);
    const base = { action: "capture", store, screened: true } as const;
    if (before) {
      const isSame = before.entry.body === fields.body;
      const changes = isSame
        ? []
        : [{ ...base, before, text: patchEntry(before.text, { body: fields.body, updated }) }];
      return { changes, entry: before.entry, name: before.name };
    }
    const origin = { sourceType: "conversation", sourceRef: told.sourceRef } as const;
    const entry: Entry = {
      ...fields,
      ...origin,
      id,
      scope: "journal",
      created: new Date(started).toISOString(),
      updated,
    };
    return { changes: [{ ...base, text: serializeEntry(entry) }], entry };
  };
  const { changes, entry, name } = dryRun ? plan() : (await writeFiles(workspace, [store], plan)).plan;
  return {
    entry,
    changed: changes.length > 0,
    name: name ?? `${entry.created.slice(0, 10)}/${fileNameOf(id, entry.title)}`,
  };
}

function fileOf(store: Store, id: string, known: string | undefined) {
  const mark = `${id.slice(-HASHED_DIGITS)}-`;
  const name = known ?? listEntryFiles(store.entries).names.find((each) => each.includes(mark));
  const file = name === undefined ? undefined : readEntryFile(store, name);
  return file && "entry" in file ? file : undefined;
}

/** The summary with its secrets masked. The items in `clean` were masked on an earlier turn. */
export async function maskedSummary(summary: Summary, clean: string[] = []): Promise<Summary> {
  const fresh = itemsOf(summary).filter((item) => !clean.includes(item));
  if (fresh.length === 0 || (await scanSecrets(fresh.join("\n"))).length === 0) return summary;
  const masked = { ...summary };
  for (const name of LIST_NAMES) masked[name] = [...new Set(await Promise.all(summary[name].map(redactSecrets)))];
  return masked;
}
