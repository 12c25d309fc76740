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

/** The rows whose key is at least the `rank`th highest, in one pass that raises its bar as it goes. */
function atOrAboveRank(rows: number[], keys: ArrayLike<number>, rank: number): number[] {
  let kept: number[] = [];
  let bar = Number.NEGATIVE_INFINITY;
  let room = 4 * rank;
  const raiseBar = (): void => {
    bar = Float64Array.from(kept, (row) => keys[row] as number).sort()[kept.length - rank] as number;
    kept = kept.filter((row) => (keys[row] as number) >= bar);
    room = 4 * kept.length;
  };
  // Later rows are mostly newer, so going backwards raises the bar early.
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at] as number;
    if ((keys[row] as number) >= bar && kept.push(row) > room) raiseBar();
  }
  raiseBar();
  return kept;
}
