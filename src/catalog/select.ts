import { type EntryType, TYPES } from "../entry/fields.ts";
import type { Catalog } from "./catalog.ts";
import { FLAGS } from "./layout.ts";
import { NO_ENTRY, type State, stateCode, statesOf } from "./lifecycle.ts";

export interface Filter {
  /** Default: active. */
  state?: State | "any";
  type?: EntryType;
  /** An entry must have all of them. */
  tags?: string[];
  pinned?: boolean;
}

/** The rows of the entries that pass the filter, in no meaningful order. */
export function selectRows(catalog: Catalog, { state = "active", type, tags = [], pinned }: Filter = {}): number[] {
  const states = statesOf(catalog);
  const wanted = state === "any" ? undefined : stateCode(state);
  let rows: number[] = [];
  for (let row = 0; row < states.length; row++) {
    if (wanted === undefined ? states[row] !== NO_ENTRY : states[row] === wanted) rows.push(row);
  }
  if (type) {
    const [types, code] = [catalog.column("type"), TYPES.indexOf(type)];
    rows = rows.filter((row) => types[row] === code);
  }
  if (pinned !== undefined) {
    const flags = catalog.column("flags");
    rows = rows.filter((row) => Boolean((flags[row] as number) & FLAGS.pinned) === pinned);
  }
  for (const tag of tags) {
    const tagged = rowsTagged(catalog, tag.toLowerCase());
    rows = rows.filter((row) => tagged[row]);
  }
  return rows;
}

/** 1 at each of `rows`. */
export function maskOf(catalog: Catalog, rows: number[]): Uint8Array {
  const mask = new Uint8Array(catalog.rows);
  for (let at = 0; at < rows.length; at++) mask[rows[at] as number] = 1;
  return mask;
}

/** How many of the masked rows have each tag. */
export function countTags(catalog: Catalog, mask: Uint8Array): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { segment, first } of catalog.parts) {
    const { names, uses } = segment.tags();
    const local = new Uint32Array(names.length);
    for (let at = 0; at < uses.length; at += 2) {
      const tag = uses[at + 1] as number;
      local[tag] = (local[tag] as number) + (mask[first + (uses[at] as number)] as number);
    }
    names.forEach((name, tag) => {
      if (local[tag]) counts.set(name, (counts.get(name) ?? 0) + local[tag]);
    });
  }
  return counts;
}

function rowsTagged(catalog: Catalog, tag: string): Uint8Array {
  const tagged = new Uint8Array(catalog.rows);
  for (const { segment, first } of catalog.parts) {
    const { names, uses } = segment.tags();
    const wanted = names.indexOf(tag);
    for (let at = 0; at < uses.length; at += 2) if (uses[at + 1] === wanted) tagged[first + (uses[at] as number)] = 1;
  }
  return tagged;
}
