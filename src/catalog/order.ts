import type { Catalog } from "./catalog.ts";

/**
 * The `count` rows with the highest keys, highest first; `keys` has one number for every row of the catalog.
 * Ties go to the newer entry and then by file name, so the order never depends on the cache.
 */
export function bestRows(catalog: Catalog, rows: number[], keys: ArrayLike<number>, count = rows.length): number[] {
  const contenders = count < rows.length ? atOrAboveRank(rows, keys, count) : [...rows];
  const updated = catalog.column("updated");
  const place = (row: number): string => `${catalog.name(row)}\0${catalog.store(row).scope}`;
  const compare = (a: number, b: number): number =>
    (keys[b] as number) - (keys[a] as number) ||
    (updated[b] as number) - (updated[a] as number) ||
    (place(a) < place(b) ? 1 : -1);
  return contenders.sort(compare).slice(0, count);
}

export function newestRows(catalog: Catalog, rows: number[], count?: number): number[] {
  return bestRows(catalog, rows, catalog.column("updated"), count);
}

/** A native sort of the bare numbers finds the cut far sooner than comparing rows would. */
function atOrAboveRank(rows: number[], keys: ArrayLike<number>, rank: number): number[] {
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = keys[rows[at] as number] as number;
  const least = values.sort()[rows.length - rank] as number;
  return rows.filter((row) => (keys[row] as number) >= least);
}
