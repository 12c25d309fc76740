import type { Column } from "./layout.ts";

/** The rows that hold `value`. A short process never warms a loop up, so the native search is many times quicker. */
export function rowsWhere(column: Column, value: number): number[] {
  const rows: number[] = [];
  for (let row = column.indexOf(value); row !== -1; row = column.indexOf(value, row + 1)) rows.push(row);
  return rows;
}
