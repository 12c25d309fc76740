import { addTo } from "../text/lists.ts";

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
  | { state: "fresh" }
  | {
      state: "moved" | "changed";
      current: Anchor;
      /** Another file that holds the same code, which makes the move a guess. */
      twin?: string;
    }
  | { state: "missing"; reason: string };

/** The worst first. */
export const STALE_STATES = ["missing", "changed", "moved"] as const;
export type StaleState = (typeof STALE_STATES)[number];

export interface Judgement {
  anchor: Anchor;
  verdict: Verdict;
}

export function formatSpec({ path, symbol, quote }: Target): string {
  if (symbol !== undefined) return `${path}#${symbol}`;
  return quote === undefined ? path : `${path}::${quote}`;
}

export function keyOf(anchor: Anchor): string {
  return `${anchor.hash} ${formatSpec(anchor)}`;
}

/** Equal for two verdicts on one anchor when they found the same code in the same place. */
export function outcomeOf(verdict: Verdict): string {
  return "current" in verdict ? keyOf(verdict.current) : verdict.state;
}

export function groupByPath<T extends { path: string }>(items: Iterable<T>): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, item.path, item);
  return groups;
}
