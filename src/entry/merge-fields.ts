import { isDeepStrictEqual } from "node:util";
import { FIELD_NAMES, type FieldName } from "./fields.ts";
import type { Fields, Patch } from "./schema.ts";

export type Sides<T> = [base: T, ours: T, theirs: T];

export const CONFLICT = Symbol("conflict");

type ListItem = string | NonNullable<Fields["anchors"]>[number];

/** The value of the side that changed it. */
export function mergeValue<T>([base, ours, theirs]: Sides<T>): T | typeof CONFLICT {
  if (isDeepStrictEqual(base, ours)) return theirs;
  return isDeepStrictEqual(base, theirs) || isDeepStrictEqual(ours, theirs) ? ours : CONFLICT;
}

export function mapSides<T, U>([base, ours, theirs]: Sides<T>, change: (side: T) => U): Sides<U> {
  return [change(base), change(ours), change(theirs)];
}

/** The merged value of each field that is not in conflict. */
export function mergeFields(sides: Sides<Partial<Fields>>): Patch {
  const merged: Record<string, unknown> = {};
  for (const name of FIELD_NAMES) {
    const value = mergeField(
      name,
      mapSides(sides, (fields) => fields[name]),
    );
    if (value !== CONFLICT) merged[name] = value ?? null;
  }
  return merged;
}

function mergeField(name: FieldName, values: Sides<unknown>): unknown {
  const [, ours, theirs] = values;
  // ISO times in UTC sort as text.
  if (name === "updated") return [ours, theirs].filter(Boolean).sort().at(-1);
  const value = mergeValue(values);
  if (value !== CONFLICT || !values.some(Array.isArray)) return value;
  const items = mergeSet(mapSides(values, (list) => (list ?? []) as ListItem[]));
  return items !== CONFLICT && items.length === 0 && name !== "tags" ? undefined : items;
}

/** Anchors are the same item when they point at the same code, so two new hashes for one are a conflict. */
function mergeSet(lists: Sides<ListItem[]>): ListItem[] | typeof CONFLICT {
  const keyOf = (item: ListItem): string =>
    JSON.stringify(typeof item === "string" ? item : [item.path, item.symbol, item.quote]);
  const sets = mapSides(lists, (list) => new Map(list.map((item) => [keyOf(item), item])));
  const merged: ListItem[] = [];
  for (const key of new Set([...sets[1].keys(), ...sets[2].keys()])) {
    const item = mergeValue(mapSides(sets, (set) => set.get(key)));
    if (item === CONFLICT) return CONFLICT;
    if (item !== undefined) merged.push(item);
  }
  return merged;
}
