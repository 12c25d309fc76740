import { type EntryType, TYPES } from "../entry/fields.ts";
import type { Catalog } from "./catalog.ts";
import { rowsWhere } from "./columns.ts";
import { NO_ENTRY, STATES, type State, stateCode } from "./layout.ts";
import { statesOf } from "./lifecycle.ts";

export interface Filter {
  /** Default: active. */
  state?: State | "any";
  type?: EntryType;
  /** An entry must have all of them. */
  tags?: string[];
  pinned?: boolean;
}

/** Some of a catalog's rows. */
export class Selection {
  /** 1 at each selected row. */
  readonly mask: Uint8Array;
  size: number;
  /** How many more would be here if the caller were not an agent. */
  withheld = 0;

  /** Selects every row. */
  constructor(rows: number) {
    this.mask = new Uint8Array(rows).fill(1);
    this.size = rows;
  }

  /** In no meaningful order. */
  rows(): number[] {
    const { mask } = this;
    const rows = new Array<number>(this.size);
    for (let row = 0, at = 0; at < rows.length; row++) if (mask[row] === 1) rows[at++] = row;
    return rows;
  }

  copy(): Selection {
    const copy = Object.assign(new Selection(this.mask.length), { size: this.size });
    copy.mask.set(this.mask);
    return copy;
  }

  drop(rows: Iterable<number>): this {
    for (const row of rows) {
      this.size -= this.mask[row] as number;
      this.mask[row] = 0;
    }
    return this;
  }

  keepWhere(column: ArrayLike<number>, value: number): void {
    const { mask } = this;
    for (let row = 0; row < mask.length; row++) {
      if (mask[row] === 0 || column[row] === value) continue;
      mask[row] = 0;
      this.size--;
    }
  }
}

/** The entries that pass the filter. */
export function select(catalog: Catalog, { state = "active", type, tags = [], pinned }: Filter = {}): Selection {
  const states = statesOf(catalog);
  const selection = new Selection(catalog.rows).drop(rowsWhere(states, NO_ENTRY));
  for (const other of STATES)
    if (state !== "any" && other !== state) selection.drop(rowsWhere(states, stateCode(other)));
  if (type) selection.keepWhere(catalog.column("type"), TYPES.indexOf(type));
  if (pinned !== undefined) selection.keepWhere(catalog.column("pinned"), Number(pinned));
  for (const tag of tags) selection.keepWhere(rowsTagged(catalog, tag.replace(/^#/, "").toLowerCase()), 1);
  if (catalog.forAgent) {
    const before = selection.size;
    selection.withheld = before - selection.drop(catalog.withheld().keys()).size;
  }
  return selection;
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
