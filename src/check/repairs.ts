import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { duplicateIds } from "../catalog/ids.ts";
import type { EntryType } from "../entry/fields.ts";
import { derivedId, newId } from "../entry/id.ts";
import { type Reading, readFields } from "../entry/parse.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Fields } from "../entry/schema.ts";
import { serializeEntry } from "../entry/serialize.ts";
import { EngramError } from "../errors.ts";
import { readStoreFile, requireEntryFile, type StoreFile } from "../store/entry-file.ts";
import type { Store } from "../store/stores.ts";
import { lineEndOf } from "../text/lines.ts";
import { contentHash } from "../text/sha256.ts";
import type { Change } from "../write/change.ts";
import { titleFrom } from "../write/title.ts";
import { validate } from "../write/validate.ts";
import { isNamedAfter } from "./file-rules.ts";

/** A change that leaves the body alone, and what to tell the user about it. */
export interface Repair extends Change {
  before: StoreFile;
  did: string;
}

const ID_IN_NAME = /^(?:[0-7][0-9a-hjkmnp-tv-z]{25}|0\d{3})(?=[-.])/;

/** The safe repairs: adopt plain Markdown, fill in missing fields, and name files after their ids. */
export async function planRepairs(catalog: Catalog, store: Store, defaultType: EntryType): Promise<Repair[]> {
  const taken = new Set(catalog.ids().filter((_, row) => catalog.live[row]));
  const freeId = (name: string): string => {
    const named = ID_IN_NAME.exec(basename(name).toLowerCase())?.[0];
    const id = named && !taken.has(named) ? named : newId(catalog.now);
    taken.add(id);
    return id;
  };
  const repairs: Repair[] = [];
  for (const name of rowsWhere(catalog.live, 1)
    .map((row) => catalog.name(row))
    .sort()) {
    const before = readStoreFile(store, name);
    if (!before || "code" in before) continue;
    const reading = readFields(before.text);
    const isPlain = reading.problems[0]?.code === "frontmatter_missing" && reading.body !== "";
    if (!isPlain && reading.problems.some(({ code }) => code !== "required_field_missing")) continue;
    const missing = await missingFields(store, name, reading, defaultType, freeId);
    const rename = !isNamedAfter(name, missing.id ?? reading.fields.id ?? "");
    const filled = Object.keys(missing);
    if (filled.length === 0 && !rename) continue;
    const did = isPlain
      ? "adopted it"
      : [filled.length > 0 && `filled in ${filled.join(", ")}`, rename && "renamed it"].filter(Boolean).join(" and ");
    try {
      const text = isPlain ? withHeader(before.text, missing as Fields) : patchEntry(before.text, missing);
      const repair: Repair = { action: "repair", store, before, text, rename, addsNoText: true, did };
      validate(repair, text);
      repairs.push(repair);
    } catch (error) {
      // One file that cannot be repaired keeps its diagnostics, and does not hold up the others.
      if (!(error instanceof EngramError)) throw error;
    }
  }
  return repairs;
}

/** The oldest of the entries that share an id keeps it. The others' new ids follow from their files, so every clone agrees. */
export function planDedupe(catalog: Catalog, store: Store): Repair[] {
  return duplicateIds(catalog).flatMap((rows) =>
    rows
      .map((row) => requireEntryFile(store, catalog.name(row)))
      .map((file) => ({ file, key: `${file.entry.created}\n${file.name.normalize("NFC")}` }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .slice(1)
      .map(({ file: before, key }) => {
        const id = derivedId(Date.parse(before.entry.created), contentHash(`${key}\n${before.text}`));
        const text = patchEntry(before.text, { id });
        return {
          action: "repair",
          store,
          before,
          text,
          rename: true,
          addsNoText: true,
          did: `changed its id from ${before.entry.id} to ${id}`,
        };
      }),
  );
}

async function missingFields(
  store: Store,
  name: string,
  { fields, body, problems }: Reading,
  type: EntryType,
  freeId: (name: string) => string,
): Promise<Partial<Fields>> {
  if (problems.length === 0 && fields.scope && fields.updated) return {};
  const created = fields.created ?? fields.updated ?? lstatSync(join(store.entries, name)).mtime.toISOString();
  const title = fields.title ?? (await titleFrom(body)) ?? basename(name).replace(/\.\w+$/, "");
  const whole = { id: fields.id ?? freeId(name), title, type, tags: [], scope: store.scope, created, updated: created };
  return Object.fromEntries(Object.entries(whole).filter(([field]) => !(field in fields)));
}

function withHeader(text: string, fields: Fields): string {
  const header = serializeEntry({ ...fields, body: "" });
  return header.replaceAll("\n", lineEndOf(text)) + text;
}
