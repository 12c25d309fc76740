import type { Catalog } from "../catalog/catalog.ts";

/** The entries that tidying leaves alone: only a person may change a guard, and trust is given to an exact text. */
export function untouchableRows(catalog: Catalog): Set<number> {
  return new Set([...catalog.facet("guard"), ...catalog.facet("suspicion")].map(([row]) => row));
}
