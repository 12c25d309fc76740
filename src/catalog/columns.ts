import { addTo } from "../text/lists.ts";
import type { Catalog } from "./catalog.ts";
import { type Column, type ColumnName, NO_ENTRY } from "./layout.ts";

const LOOKUPS_BEFORE_INDEXING = 400;

/** The rows that hold `value`. A short process never warms a loop up, so the native search is many times quicker. */
export function rowsWhere(column: Column, value: number): number[] {
  const rows: number[] = [];
  for (let row = column.indexOf(value); row !== -1; row = column.indexOf(value, row + 1)) rows.push(row);
  return rows;
}

const indexes = new WeakMap<Column, { lookups: number; rows?: Map<number, number[]> }>();

/** Searches the column for the first few hundred lookups, and after that builds an index, so that many stay linear. */
export function entriesWhere(catalog: Catalog, name: ColumnName, value: number): number[] {
  const [column, states] = [catalog.column(name), catalog.column("state")];
  const index = indexes.get(column) ?? { lookups: 0 };
  indexes.set(column, index);
  if (++index.lookups === LOOKUPS_BEFORE_INDEXING) {
    const rows = new Map<number, number[]>();
    for (let row = 0; row < column.length; row++) addTo(rows, column[row] as number, row);
    index.rows = rows;
  }
  const rows = index.rows ? (index.rows.get(value) ?? []) : rowsWhere(column, value);
  return rows.filter((row) => catalog.live[row] && states[row] !== NO_ENTRY);
}
