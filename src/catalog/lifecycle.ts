import type { Catalog } from "./catalog.ts";
import { rowsWhere } from "./columns.ts";
import { idTailHash, NO_ENTRY, STATES, type State, stateCode } from "./layout.ts";

const known = new WeakMap<Catalog, Uint8Array>();

/** The `state` column as things stand: an entry is also superseded when another names it, and it can expire. */
export function statesOf(catalog: Catalog): Uint8Array {
  let states = known.get(catalog);
  if (states) return states;
  states = new Uint8Array(catalog.column("state"));
  const active = stateCode("active");
  for (const row of rowsWhere(catalog.live, 0)) states[row] = NO_ENTRY;
  for (const row of successorsByRow(catalog).keys()) if (states[row] === active) states[row] = stateCode("superseded");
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
  const [ids, tails] = [catalog.ids(), catalog.column("idTail")];
  const namedTails = new Set([...naming.keys()].map(idTailHash));
  for (let row = 0; row < ids.length; row++) {
    if (!namedTails.has(tails[row] as number) || !catalog.live[row]) continue;
    const rows = naming
      .get(ids[row] as string)
      ?.filter((other) => other !== row && catalog.store(other) === catalog.store(row));
    if (rows?.length) successors.set(row, rows);
  }
  return successors;
}
