import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import { newestRows } from "../../catalog/order.ts";
import { select } from "../../catalog/select.ts";
import { storeOf, storesToRead } from "../../store/stores.ts";
import { findPatterns } from "../patterns.ts";
import type { Step } from "../step.ts";

export const patterns: Step = {
  async proposals(workspace) {
    const journal = await readCatalog({ ...workspace, agent: true }, [storeOf(workspace, "journal")], (catalog) =>
      newestRows(catalog, select(catalog).rows())
        .map((row) => catalog.entry(row))
        .sort((a, b) => Date.parse(a.created) - Date.parse(b.created)),
    );
    if (journal.length === 0) return [];
    const known = [storeOf(workspace, "inbox"), ...storesToRead(workspace, "all")];
    return readCatalog(workspace, known, (catalog) => findPatterns(journal, everyEntry(catalog)));
  },
};

/** Inactive ones too: what was archived must not come back. */
function* everyEntry(catalog: Catalog) {
  for (const row of select(catalog, { state: "any" }).rows()) yield catalog.entry(row);
}
