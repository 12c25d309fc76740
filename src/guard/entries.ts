import { readCatalog } from "../catalog/catalog.ts";
import { guardingRows } from "../catalog/guarding.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import type { EntryRule } from "./rules/rule.ts";

/** The rules that a store's entries hold. When the index fails or gives up, they come from the files themselves. */
export async function entryRules(workspace: Workspace, store: Store): Promise<EntryRule[]> {
  const fromFiles = async (names?: string[]) =>
    (await import("./entry-files.ts")).rulesInFiles(store, workspace.now(), names);
  try {
    return await readCatalog(workspace, [store], async (catalog) => {
      const rules = guardingRows(catalog).flatMap((row): EntryRule[] => {
        const { id, title, gist, guard, appliesTo } = catalog.summary(row);
        const words = catalog.withheld().has(row) ? {} : { title, gist };
        return guard ? [{ id, path: catalog.path(row), ...guard, appliesTo, ...words }] : [];
      });
      const broken = catalog.facet("problem").map(([row]) => catalog.name(row));
      const replaced = new Set(catalog.facet("supersedes").map(([, id]) => id));
      const salvaged = broken.length > 0 ? (await fromFiles(broken)).filter(({ id }) => !replaced.has(id)) : [];
      return [...rules, ...salvaged].sort((a, b) => (a.id < b.id ? -1 : 1));
    });
  } catch {
    return fromFiles();
  }
}
