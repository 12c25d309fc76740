import type { Catalog } from "../catalog/catalog.ts";
import { patchEntry } from "../entry/patch.ts";
import { Resolver } from "../links/resolver.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import { nameKey, retarget } from "../text/wikilinks.ts";
import type { Change } from "./change.ts";
import { untouchableRows } from "./untouchable.ts";

/**
 * Before the entry at `row` is retitled, points the links that use its title at its id, since nothing may be left
 * to say what the old title meant. Files in `planned` are being changed already.
 */
export function planRelinking(catalog: Catalog, row: number, planned: Change[]): Change[] {
  const { id, title } = catalog.summary(row);
  const [resolver, store] = [new Resolver(catalog), catalog.store(row)];
  const untouchable = untouchableRows(catalog);
  return catalog.facet("wikilinks").flatMap(([from, targets]): Change | [] => {
    const byTitle = targets.filter(
      (target) => nameKey(target) === nameKey(title) && String(resolver.resolve(from, target)) === String(row),
    );
    if (byTitle.length === 0 || from === row || untouchable.has(from)) return [];
    const before = requireEntryFile(store, catalog.name(from));
    if (planned.some((change) => change.before?.name === before.name)) return [];
    const body = retarget(before.entry.body, new Map(byTitle.map((target) => [target, id])));
    return { action: "repair", store, before, text: patchEntry(before.text, { body }), addsNoText: true };
  });
}
