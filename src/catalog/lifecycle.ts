import type { Catalog } from "./catalog.ts";
import { FLAGS } from "./layout.ts";

export const STATES = ["active", "superseded", "archived", "expired"] as const;
export type State = (typeof STATES)[number];

/** In `statesOf`, a row that is outdated or unreadable. The others hold their place in `STATES`, plus one. */
export const NO_ENTRY = 0;
export const stateCode = (state: State): number => STATES.indexOf(state) + 1;

const known = new WeakMap<Catalog, Uint8Array>();

/** The state of every row. An entry is also superseded when another in its store names it. */
export function statesOf(catalog: Catalog): Uint8Array {
  let states = known.get(catalog);
  if (states) return states;
  states = new Uint8Array(catalog.rows);
  const { live } = catalog;
  const flags = catalog.column("flags");
  const [active, superseded, archived] = [stateCode("active"), stateCode("superseded"), stateCode("archived")];
  const { readable, superseded: markedSuperseded, archived: markedArchived } = FLAGS;
  for (let row = 0; row < states.length; row++) {
    const flag = flags[row] as number;
    if (live[row] === 0 || (flag & readable) === 0) continue;
    states[row] = flag & markedArchived ? archived : flag & markedSuperseded ? superseded : active;
  }
  for (const row of successorsByRow(catalog).keys()) if (states[row] === active) states[row] = superseded;
  for (const [row, expires] of catalog.facet("expires")) {
    if (states[row] === active && Date.parse(expires) <= catalog.now) states[row] = stateCode("expired");
  }
  known.set(catalog, states);
  return states;
}

export function stateOf(catalog: Catalog, row: number): State {
  return STATES[(statesOf(catalog)[row] as number) - 1] as State;
}

/** For each entry that others name in `supersedes`, the rows of those others. Lineage never crosses stores. */
export function successorsByRow(catalog: Catalog): Map<number, number[]> {
  const naming = new Map<string, number[]>();
  for (const [row, id] of catalog.facet("supersedes")) naming.get(id)?.push(row) ?? naming.set(id, [row]);
  const successors = new Map<number, number[]>();
  if (naming.size === 0) return successors;
  const ids = catalog.ids();
  for (let row = 0; row < ids.length; row++) {
    const rows = naming
      .get(ids[row] as string)
      ?.filter((other) => other !== row && catalog.store(other) === catalog.store(row));
    if (rows?.length && catalog.live[row]) successors.set(row, rows);
  }
  return successors;
}
