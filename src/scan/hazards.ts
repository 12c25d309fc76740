import type { HazardFinding } from "./finding.ts";
import { findInjections } from "./injection.ts";
import { findInvisible } from "./invisible.ts";
import { mergeSpans, positionsIn } from "./spans.ts";

/** Invisible characters and orders aimed at a model. It runs on every indexed entry, so it imports nothing heavy. */
export function scanHazards(text: string): HazardFinding[] {
  const spans = [
    ...findInvisible(text).map(({ rule, start }) => ({ rule, start, kind: "invisible" as const })),
    ...mergeSpans(findInjections(text)).map(({ rule, start }) => ({ rule, start, kind: "injection" as const })),
  ];
  if (spans.length === 0) return [];
  const positionOf = positionsIn(text);
  return spans.sort((a, b) => a.start - b.start).map(({ rule, kind, start }) => ({ rule, kind, ...positionOf(start) }));
}
