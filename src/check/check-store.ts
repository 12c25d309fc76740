import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { duplicateIds } from "../catalog/ids.ts";
import { readFields } from "../entry/parse.ts";
import { ConfigError, scanPolicy } from "../store/config.ts";
import { readStoreFile } from "../store/entry-file.ts";
import { listEntryFiles } from "../store/listing.ts";
import type { ScanPolicy } from "../store/settings.ts";
import type { Store } from "../store/stores.ts";
import { addTo } from "../text/lists.ts";
import { ATTACHMENT } from "../text/wikilinks.ts";
import { type Diagnostic, diagnosticOf, type Fault } from "./diagnostic.ts";
import { lineFinder } from "./fault-lines.ts";
import { FILE_RULES } from "./file-rules.ts";
import { type EntryFault, LIFECYCLE_RULES } from "./lifecycle-rules.ts";
import { brokenLinks } from "./link-rules.ts";

const NOT_AN_ENTRY: Fault = {
  code: "not_an_entry",
  message: "it is not read, as its name does not end in .md",
  hint: "Rename it, or move it out of this folder.",
};

/** Every diagnostic of one store, by file and line. `catalog` holds that store alone. With `only`, no other entry file is opened. */
export async function checkStore(
  catalog: Catalog,
  store: Store,
  only?: Set<string>,
  { more = [], policy }: { more?: EntryFault[]; policy?: ScanPolicy } = {},
): Promise<{ files: number; diagnostics: Diagnostic[] }> {
  const { policy: configured, diagnostics } = checkConfig(store);
  const acrossFiles = new Map<number, Fault[]>();
  for (const fault of [...(await faultsAcrossFiles(catalog)), ...more]) addTo(acrossFiles, fault.row, fault);

  const rows = rowsWhere(catalog.live, 1).filter((row) => !only || only.has(catalog.path(row)));
  await store.gitFiles?.load(rows.map((row) => catalog.name(row)));
  for (const row of rows) {
    for (const each of await checkFile(store, catalog.name(row), policy ?? configured, acrossFiles.get(row)))
      diagnostics.push(each);
  }
  for (const name of (store.gitFiles?.listing ?? listEntryFiles(store.entries)).others) {
    if (!ATTACHMENT.test(name)) diagnostics.push(diagnosticOf(NOT_AN_ENTRY, store.scope, join(store.entries, name)));
  }
  diagnostics.sort((a, b) => (a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : a.file < b.file ? -1 : 1));
  return { files: rows.length, diagnostics };
}

export async function faultsAcrossFiles(catalog: Catalog): Promise<(Fault & { row: number })[]> {
  const lifecycle = await Promise.all(LIFECYCLE_RULES.map((rule) => rule(catalog)));
  return [...duplicates(catalog), ...lifecycle.flat(), ...brokenLinks(catalog)];
}

/** The diagnostics of one file, read raw, together with any that rules across files `found` for it. */
export async function checkFile(
  store: Store,
  name: string,
  policy: ScanPolicy,
  found: Fault[] = [],
): Promise<Diagnostic[]> {
  const path = join(store.entries, name);
  const file = readStoreFile(store, name);
  if (!file || "code" in file) return file ? [diagnosticOf(file, store.scope, path)] : [];
  const checked = { ...readFields(file.text), name, text: file.text, scope: store.scope, policy };
  const faults = [...found];
  for (const rule of FILE_RULES) faults.push(...(await rule(checked)));
  const { id } = checked.fields;
  const lineOf = lineFinder(file.text, checked.body);
  return faults.map((fault) => {
    const located = {
      ...fault,
      line: lineOf(fault),
      hint: fault.hint.replace("<id>", id ?? "<id>"),
    };
    return diagnosticOf(located, store.scope, path, id);
  });
}

/** With no usable config the strictest policy applies, so that breaking the file cannot hide a secret. */
export function checkConfig(store: Store): { policy: ScanPolicy; diagnostics: Diagnostic[] } {
  try {
    return { policy: scanPolicy(store), diagnostics: [] };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const fault: Fault = { code: "config_invalid", line: error.line, message: error.reason, hint: error.hint ?? "" };
    return { policy: "block", diagnostics: [diagnosticOf(fault, store.scope, error.file)] };
  }
}

function duplicates(catalog: Catalog): (Fault & { row: number })[] {
  return duplicateIds(catalog).flatMap((rows) =>
    rows.map((row) => ({
      row,
      code: "duplicate_id",
      field: "id",
      message: `${rows.length} files have the id ${catalog.ids()[row]}`,
      hint: "Delete the copies, or run `engram dedupe` to give them their own ids.",
    })),
  );
}
