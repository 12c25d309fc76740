import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { bestRows, newestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { type EntryType, LIMITS, TYPES } from "../entry/fields.ts";
import { matchesGlob, reachesInto } from "../text/glob.ts";

export interface Section {
  heading: string;
  /** Set when the heading says it. */
  type?: EntryType;
  /** The `most` deserving, in order. A digest seldom reaches the last and largest sections. */
  best: (most: number) => number[];
  inOrder: (rows: number[]) => number[];
  newest: number[];
}

const NEWEST_KEPT = 3;
/** Longer than any span between two dates in a store, in milliseconds. */
const STEP = 2 ** 44;

/** Sorts entries into the digest's sections. `path` is relative to the project root. */
export function sectionsOf(catalog: Catalog, entries: Selection, path: string | undefined): Section[] {
  const applying = path ? rowsApplyingTo(catalog, path) : [];
  const keys = new Float64Array(catalog.column("updated"));
  const boost = (rows: number[], steps: number): void => {
    for (const row of rows) keys[row] = (keys[row] as number) + steps * STEP;
  };
  boost(applying, LIMITS.importance + 1);
  for (let level = 1; level <= LIMITS.importance; level++) boost(rowsWhere(catalog.column("importance"), level), level);

  const left = entries.copy();
  const take = (heading: string, candidates: number[], type?: EntryType): Section => {
    const rows = candidates.filter((row) => left.mask[row]);
    left.drop(rows);
    return sectionOf(heading, rows, type);
  };
  const sectionOf = (heading: string, rows: number[], type?: EntryType): Section => ({
    heading,
    type,
    best: (most) => bestRows(catalog, rows, keys, most),
    inOrder: (some) => bestRows(catalog, some, keys),
    newest: newestRows(catalog, rows, NEWEST_KEPT),
  });
  const ofType = (type: EntryType): number[] => rowsWhere(catalog.column("type"), TYPES.indexOf(type));
  const tasks = catalog.facet("task").flatMap(([row, { state }]) => (state === "open" ? row : []));
  return [
    take("Pinned", rowsWhere(catalog.column("pinned"), 1)),
    take("Decisions", ofType("decision"), "decision"),
    take("For this path", applying),
    take("Preferences", ofType("preference"), "preference"),
    take("Open tasks", tasks, "issue"),
    sectionOf("Other notes", left.rows()),
  ];
}

function rowsApplyingTo(catalog: Catalog, path: string): number[] {
  const applies = (glob: string): boolean => matchesGlob(glob, path) || reachesInto(glob, path);
  return catalog.facet("appliesTo").flatMap(([row, globs]) => (globs.some(applies) ? row : []));
}
