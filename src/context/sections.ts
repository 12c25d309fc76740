import type { Catalog } from "../catalog/catalog.ts";
import { bestRows, newestRows } from "../catalog/order.ts";
import { type EntryType, TYPES } from "../entry/fields.ts";
import { matchesGlob, reachesInto } from "../text/glob.ts";

export interface Section {
  heading: string;
  /** Set when the heading says it. */
  type?: EntryType;
  /** The most deserving first. */
  rows: number[];
  newest: number[];
}

const HEADINGS: Pick<Section, "heading" | "type">[] = [
  { heading: "Pinned" },
  { heading: "Decisions", type: "decision" },
  { heading: "For this path" },
  { heading: "Preferences", type: "preference" },
  { heading: "Open tasks", type: "issue" },
  { heading: "Other notes" },
];
const [PINNED, DECISIONS, HERE, PREFERENCES, TASKS, OTHERS] = [0, 1, 2, 3, 4, 5];
const NEWEST_KEPT = 3;
/** Longer than any span between two dates in a store, in milliseconds. */
const STEP = 2 ** 44;

/** Sorts rows into the digest's sections, keeping the best `most` of each. `path` is relative to the project root. */
export function sectionsOf(catalog: Catalog, rows: number[], path: string | undefined, most: number): Section[] {
  const [pinned, types, importance, updated] = [
    catalog.column("pinned"),
    catalog.column("type"),
    catalog.column("importance"),
    catalog.column("updated"),
  ];
  const applying = path ? rowsApplyingTo(catalog, path) : new Set<number>();
  const tasks = new Set(catalog.facet("task").flatMap(([row, { state }]) => (state === "open" ? row : [])));
  const [decision, preference] = [TYPES.indexOf("decision"), TYPES.indexOf("preference")];
  const members = HEADINGS.map((): number[] => []);
  const keys = new Float64Array(catalog.rows);
  let boosted = false;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number;
    const applies = applying.size > 0 && applying.has(row);
    let section = OTHERS;
    if (pinned[row] === 1) section = PINNED;
    else if (types[row] === decision) section = DECISIONS;
    else if (applies) section = HERE;
    else if (types[row] === preference) section = PREFERENCES;
    else if (tasks.size > 0 && tasks.has(row)) section = TASKS;
    members[section]?.push(row);
    const boost = (applies ? 8 : 0) + (importance[row] as number);
    keys[row] = boost * STEP + (updated[row] as number);
    boosted ||= boost > 0;
  }
  return HEADINGS.map((heading, section) => {
    const all = members[section] ?? [];
    const best = bestRows(catalog, all, keys, most);
    return {
      ...heading,
      rows: best,
      newest: boosted ? newestRows(catalog, all, NEWEST_KEPT) : best.slice(0, NEWEST_KEPT),
    };
  });
}

function rowsApplyingTo(catalog: Catalog, path: string): Set<number> {
  const applies = (glob: string): boolean => matchesGlob(glob, path) || reachesInto(glob, path);
  return new Set(catalog.facet("appliesTo").flatMap(([row, globs]) => (globs.some(applies) ? row : [])));
}
