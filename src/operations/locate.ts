import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { findRow, notFound } from "../catalog/ids.ts";
import type { MemoryScope, Scope } from "../entry/fields.ts";
import { type EntryFile, requireEntryFile } from "../store/entry-file.ts";
import { type Store, storeOf } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";

/** The file to change, as it is on disk. A write never wanders into the other scope, but it says when the entry is there. */
export async function fileToChange(
  workspace: Workspace,
  catalog: Catalog,
  store: Store,
  typed: string,
): Promise<EntryFile & { row: number }> {
  const row = findRow(catalog, typed);
  if (row !== undefined) return { ...requireEntryFile(store, catalog.name(row)), row };
  const other = opposite(store.scope);
  const isThere =
    workspace.project &&
    !workspace.projectOnly &&
    (await readCatalog(workspace, [storeOf(workspace, other)], (theirs) => findRow(theirs, typed) !== undefined));
  throw notFound(typed, isThere ? `It is in ${other} memory: name that scope (--scope ${other}).` : undefined);
}

export function opposite(scope: Scope): MemoryScope {
  return scope === "project" ? "personal" : "project";
}
