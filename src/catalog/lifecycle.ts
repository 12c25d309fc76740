import type { Catalog } from "./catalog.ts";
import { entriesWhere, rowsWhere } from "./columns.ts";
import { NO_ENTRY, STATES, type State, stateCode } from "./layout.ts";

const ACTIVE = stateCode("active");
const known = new WeakMap<Catalog, Uint8Array>();

/** The `state` column as things stand: an entry is also superseded when another names it, and it can expire. */
export function statesOf(catalog: Catalog): Uint8Array {
  let states = known.get(catalog);
  if (states) return states;
  states = new Uint8Array(catalog.column("state"));
  for (const row of rowsWhere(catalog.live, 0)) states[row] = NO_ENTRY;
  if (catalog.has("supersedes")) markSuperseded(catalog, states);
  markExpired(catalog, states);
  known.set(catalog, states);
  return states;
}

export function stateOf(catalog: Catalog, row: number): State {
  return STATES[(statesOf(catalog)[row] as number) - 1] as State;
}

/** The rows of the entries that name this one in `supersedes`. Lineage never crosses stores. */
export function successorsOf(catalog: Catalog, row: number): number[] {
  if (!catalog.has("supersedes")) return [];
  return entriesWhere(catalog, "supersedesTail", catalog.column("idTail")[row] as number).filter(
    (other) =>
      other !== row &&
      catalog.store(other) === catalog.store(row) &&
      catalog.summary(other).supersedes === catalog.summary(row).id,
  );
}

/** Nearly every entry that another names says so itself, so this seldom reads one. */
function markSuperseded(catalog: Catalog, states: Uint8Array): void {
  const [tails, named] = [catalog.column("idTail"), new Set(catalog.column("supersedesTail"))];
  for (let row = 0; row < states.length; row++) {
    if (named.has(tails[row] as number) && states[row] === ACTIVE && successorsOf(catalog, row).length > 0)
      states[row] = stateCode("superseded");
  }
}

function markExpired(catalog: Catalog, states: Uint8Array): void {
  catalog.facet("expires").forEach(({ 0: row, 1: time }) => {
    if (time <= catalog.now && states[row] === ACTIVE) states[row] = stateCode("expired");
  });
}
