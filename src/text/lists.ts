import { oneLine } from "./printable.ts";

/** Splits on commas, except `\,` and those inside the braces of a glob such as `*.{ts,tsx}`. */
export function splitCommas(text: string): string[] {
  const items = text.match(/(?:\{[^{}]*\}|\\,|[^,])+/g) ?? [];
  return normaliseList(items.map((item) => item.replaceAll("\\,", ",")));
}

/** One line each, with no empty or repeated item. */
export function normaliseList(items: string[]): string[] {
  return [...new Set(items.map(oneLine).filter(Boolean))];
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  groups.get(key)?.push(item) ?? groups.set(key, [item]);
}

export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** An order for strings that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function commonestFirst(counts: Map<string, number>): [text: string, count: number][] {
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}
