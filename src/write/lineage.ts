import type { Catalog } from "../catalog/catalog.ts";
import { requireRow } from "../catalog/ids.ts";
import { stateOf, successorsOf } from "../catalog/lifecycle.ts";
import { patchEntry } from "../entry/patch.ts";
import { EngramError } from "../errors.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import type { Plan } from "./write.ts";

/**
 * What it takes for the entry `successorId` to replace the one that `typed` names. The mark on the old entry
 * is written second and is only a courtesy to readers of the bare file: being named already retires it.
 */
export function planSupersession(
  catalog: Catalog,
  successorId: string,
  typed: string,
): Required<Plan> & { id: string } {
  const row = requireRow(catalog, typed);
  const { id, status } = catalog.summary(row);
  refuseCycle(catalog, successorId, id);
  const rivals = successorsOf(catalog, row)
    .filter((other) => stateOf(catalog, other) === "active")
    .map((other) => catalog.summary(other).id)
    .filter((other) => other !== successorId);
  const warnings = rivals
    .sort()
    .map((rival) => `${rival} already supersedes ${id}. Keep one of the two: supersede or archive the other.`);
  if (status === "superseded") return { id, warnings, changes: [] };
  const store = catalog.store(row);
  const before = requireEntryFile(store, catalog.name(row));
  return {
    id,
    warnings,
    changes: [
      { action: "supersede", addsNoText: true, store, before, text: patchEntry(before.text, { status: "superseded" }) },
    ],
  };
}

function refuseCycle(catalog: Catalog, successorId: string, replacedId: string): void {
  const ids = catalog.ids();
  const predecessor = new Map(catalog.facet("supersedes").map(([row, id]) => [ids[row], id]));
  const seen = new Set<string>();
  for (let id: string | undefined = replacedId; id !== undefined && !seen.has(id); id = predecessor.get(id)) {
    if (id === successorId) {
      const why =
        id === replacedId
          ? "An entry cannot supersede itself."
          : `${replacedId} already replaces ${successorId}, so that would make a cycle.`;
      throw new EngramError("refused", why, "Add a new entry that supersedes the latest one.");
    }
    seen.add(id);
  }
}
