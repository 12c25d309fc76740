import type { Catalog } from "./catalog.ts";

type Order = (a: number, b: number) => number;

/**
 * The `count` rows with the highest keys, highest first; `keys` has one number for every row of the catalog.
 * Ties go to the newer entry and then by file name, so the order never depends on the cache.
 */
export function bestRows(catalog: Catalog, rows: number[], keys: ArrayLike<number>, count = rows.length): number[] {
  const updated = catalog.column("updated");
  const order: Order = (a, b) =>
    (keys[b] as number) - (keys[a] as number) ||
    (updated[b] as number) - (updated[a] as number) ||
    catalog.compareNames(b, a);
  return (count < rows.length ? contenders(rows, keys, count, order) : [...rows]).sort(order).slice(0, count);
}

export function newestRows(catalog: Catalog, rows: number[], count?: number): number[] {
  return bestRows(catalog, rows, catalog.column("updated"), count);
}

/** The best `count` rows and a few more, in one pass that raises its bar as it goes. */
function contenders(rows: number[], keys: ArrayLike<number>, count: number, order: Order): number[] {
  let kept: number[] = [];
  let bar = Number.NEGATIVE_INFINITY;
  /** Set once so many rows tie at the bar, as after a bulk import, that keys alone cannot thin them out. */
  let weakest: number | undefined;
  const raiseBar = (): void => {
    bar = Float64Array.from(kept, (row) => keys[row] as number).sort()[kept.length - count] as number;
    kept = kept.filter((row) => (keys[row] as number) >= bar);
    if (kept.length <= 2 * count) return;
    kept = kept.sort(order).slice(0, count);
    weakest = kept.at(-1);
  };
  // Later rows are mostly newer, so going backwards raises the bar early.
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at] as number;
    if ((keys[row] as number) < bar || (weakest !== undefined && order(row, weakest) > 0)) continue;
    if (kept.push(row) > 4 * count) raiseBar();
  }
  raiseBar();
  return kept;
}
