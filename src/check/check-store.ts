import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { duplicateIds } from "../catalog/ids.ts";
import { readEntry, readFields } from "../entry/parse.ts";
import { ConfigError, scanPolicy } from "../store/config.ts";
import { readStoreFile } from "../store/entry-file.ts";
import { listEntryFiles } from "../store/listing.ts";
import type { ScanPolicy } from "../store/settings.ts";
import type { Store } from "../store/stores.ts";
import { lineAt, toLf } from "../text/lines.ts";
import { ATTACHMENT } from "../text/wikilinks.ts";
import { type Diagnostic, diagnosticOf, type Fault } from "./diagnostic.ts";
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
  more: EntryFault[] = [],
): Promise<{ files: number; diagnostics: Diagnostic[] }> {
  const { policy, diagnostics } = checkConfig(store);
  const acrossFiles = new Map<number, Fault[]>();
  const found = [...(await faultsAcrossFiles(catalog)), ...brokenLinks(catalog), ...more];
  for (const fault of found) acrossFiles.set(fault.row, [...(acrossFiles.get(fault.row) ?? []), fault]);

  const rows = rowsWhere(catalog.live, 1).filter((row) => !only || only.has(catalog.path(row)));
  for (const row of rows)
    diagnostics.push(...(await checkFile(store, catalog.name(row), policy, acrossFiles.get(row))));
  for (const name of listEntryFiles(store.entries).others) {
    if (!ATTACHMENT.test(name)) diagnostics.push(diagnosticOf(NOT_AN_ENTRY, store.scope, join(store.entries, name)));
  }
  diagnostics.sort((a, b) => (a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : a.file < b.file ? -1 : 1));
  return { files: rows.length, diagnostics };
}

export async function faultsAcrossFiles(catalog: Catalog): Promise<(Fault & { row: number })[]> {
  return [...duplicates(catalog), ...(await Promise.all(LIFECYCLE_RULES.map((rule) => rule(catalog)))).flat()];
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
  return faults.map((fault) => {
    const located = {
      ...fault,
      line: fault.line ?? lineOf(file.text, fault),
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

function lineOf(text: string, { field, quote }: Fault): number | undefined {
  if (quote && text.includes(quote)) return lineAt(toLf(text), toLf(text).indexOf(quote));
  const frontmatter = field && readEntry(text).frontmatter;
  const key = field && frontmatter?.pairs.get(field)?.key;
  return frontmatter && key ? lineAt(toLf(text), frontmatter.start + key.range[0]) : undefined;
}
