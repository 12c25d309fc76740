import type { Catalog } from "../catalog/catalog.ts";
import { readFields } from "../entry/parse.ts";
import { patchEntry } from "../entry/patch.ts";
import type { EntryFile } from "../store/entry-file.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Change } from "../write/change.ts";
import { planSupersession } from "../write/lineage.ts";
import { planRelinking } from "../write/relink.ts";
import { redacted } from "../write/screening.ts";
import { type StoredEntry, writeChanges } from "../write/write.ts";
import { fileToChange } from "./locate.ts";

export interface Revision extends Pick<Change, "allowSecrets" | "addsNoText"> {
  text: string;
  warnings?: string[];
}

/** What every edit shares: it applies to the file as it is under the lock, stamps it, and keeps name and lineage in step. */
export async function reviseEntry(
  workspace: Workspace,
  store: Store,
  id: string,
  revise: (catalog: Catalog, file: EntryFile & { row: number }) => Promise<Revision> | Revision,
): Promise<{ entry: StoredEntry; warnings: string[] }> {
  const { plan, entries, warnings } = await writeChanges(workspace, [store], async (catalog) => {
    const before = await fileToChange(workspace, catalog, store, id);
    const unchanged = { ...before.entry, path: catalog.path(before.row) };
    const { text, warnings = [], ...scanning } = await revise(catalog, before);
    if (text === before.text) {
      // With nothing else to change, allowing secrets still records them as accepted.
      return {
        unchanged,
        changes: scanning.allowSecrets ? [{ action: "edit", store, before, text, ...scanning } as const] : [],
        warnings,
      };
    }

    const { title, supersedes } = readFields(text).fields;
    const replaces = supersedes !== undefined && supersedes !== before.entry.supersedes;
    const lineage = replaces ? planSupersession(catalog, before.entry.id, supersedes) : undefined;
    const stamped = patchEntry(text, { updated: new Date(catalog.now).toISOString(), supersedes: lineage?.id });
    const change = {
      action: "edit",
      store,
      before,
      text: stamped,
      rename: title !== before.entry.title,
      ...scanning,
    } as const;
    const retired = lineage?.changes ?? [];
    const relinked = change.rename ? planRelinking(catalog, before.row, retired) : [];
    return {
      unchanged,
      changes: [change, ...retired, ...relinked],
      warnings: [...warnings, ...(lineage?.warnings ?? [])],
    };
  });
  return { entry: entries[0] ?? (await redacted(plan.unchanged)), warnings };
}
