import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../../catalog/catalog.ts";
import { rowsWhere } from "../../catalog/columns.ts";
import { shortId } from "../../catalog/ids.ts";
import { stateOf, successorsOf } from "../../catalog/lifecycle.ts";
import { FIELD_NAMES } from "../../entry/fields.ts";
import { ENTRIES_PATH } from "../../store/git-files.ts";
import { compareText } from "../../text/lists.ts";

/** `row` is in the later catalog, except for a removed entry. */
export interface EntryChanges {
  added: { row: number }[];
  edited: { row: number; fields: string[] }[];
  superseded: { row: number; fields: string[]; by: { id: string; shortId: string }[] }[];
  removed: { row: number }[];
}

/** What became of each entry. `paths` are the files that differ, so only those are compared. */
export function entryChanges(before: Catalog, after: Catalog, paths: Set<string>): EntryChanges {
  const changes: EntryChanges = { added: [], edited: [], superseded: [], removed: [] };
  const { pairs, gone } = pairRows(before, after);
  for (const [row, old] of pairs) {
    if (old === undefined) {
      changes.added.push({ row });
      continue;
    }
    const isSameFile = before.name(old) === after.name(row) && !paths.has(ENTRIES_PATH + after.name(row));
    const fields = isSameFile ? [] : changedFields(before, old, after, row);
    if (stateOf(after, row) === "superseded" && stateOf(before, old) !== "superseded") {
      const by = successorsOf(after, row)
        .map((other) => {
          const { id } = after.summary(other);
          return { id, shortId: shortId(after, other, id) };
        })
        .sort((a, b) => compareText(a.id, b.id));
      changes.superseded.push({ row, fields, by });
    } else if (fields.length > 0) changes.edited.push({ row, fields });
  }
  // A file that was broken is still there, and the warning about unreadable files counts it.
  const broken = new Set(after.facet("problem").map(([row]) => after.name(row)));
  changes.removed = gone.filter((row) => !broken.has(before.name(row))).map((row) => ({ row }));
  return changes;
}

/** Pairs by id. Where files share an id, the one that kept its name is paired first. */
function pairRows(before: Catalog, after: Catalog): { pairs: Map<number, number | undefined>; gone: number[] } {
  const pairs = new Map<number, number | undefined>(entryRows(after).map((row) => [row, undefined]));
  const gone = new Set(entryRows(before));
  const byId = (catalog: Catalog, row: number): string => catalog.ids()[row] as string;
  const byFile = (catalog: Catalog, row: number): string => `${byId(catalog, row)}/${catalog.name(row)}`;
  for (const keyOf of [byFile, byId]) {
    const unpaired = new Map([...gone].map((row) => [keyOf(before, row), row]));
    for (const [row, paired] of pairs) {
      const old = paired === undefined ? unpaired.get(keyOf(after, row)) : undefined;
      if (old !== undefined && gone.delete(old)) pairs.set(row, old);
    }
  }
  return { pairs, gone: [...gone] };
}

function entryRows(catalog: Catalog): number[] {
  return rowsWhere(catalog.live, 1).filter((row) => catalog.ids()[row]);
}

function changedFields(before: Catalog, old: number, after: Catalog, row: number): string[] {
  const [was, is] = [before.entry(old), after.entry(row)];
  return [...FIELD_NAMES, "body" as const].filter((name) => !isDeepStrictEqual(was[name], is[name]));
}
