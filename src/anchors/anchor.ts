/** A whole file, a symbol in it, or a quote from it. The path is relative to the work tree's root. */
export interface Target {
  path: string;
  symbol?: string;
  quote?: string;
}

export interface Anchor extends Target {
  hash: string;
}

/** `current` is the anchor that would be fresh today: what following a move, or verifying a change, stores. */
export type Verdict =
  { state: "fresh" } | { state: "moved" | "changed"; current: Anchor } | { state: "missing"; reason: string };

export type AnchorState = Verdict["state"];

export interface Judgement {
  anchor: Anchor;
  verdict: Verdict;
}

export function formatSpec({ path, symbol, quote }: Target): string {
  if (symbol !== undefined) return `${path}#${symbol}`;
  return quote === undefined ? path : `${path}::${quote}`;
}

export function groupByPath<T extends { path: string }>(items: Iterable<T>): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(item.path);
    if (group) group.push(item);
    else groups.set(item.path, [item]);
  }
  return groups;
}
