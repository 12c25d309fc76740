import type { Catalog } from "./catalog.ts";
import { stateOf } from "./lifecycle.ts";

/** The rows of the active entries that are guard rules, withheld ones included. */
export function guardingRows(catalog: Catalog): number[] {
  return catalog.facet("guard").flatMap(([row]) => (stateOf(catalog, row) === "active" ? row : []));
}
