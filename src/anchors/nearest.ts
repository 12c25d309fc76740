import { compareText } from "../text/lists.ts";

/** The candidates that are spelled most like `wanted`, best first, leaving out those below `floor` (0 to 1). */
export function nearest(wanted: string, candidates: string[], floor = 0): string[] {
  const whole = letterPairs(wanted);
  const last = letterPairs(lastPart(wanted));
  return candidates
    .map((name) => ({
      name,
      score: (overlap(whole, letterPairs(name)) + overlap(last, letterPairs(lastPart(name)))) / 2,
    }))
    .filter(({ score }) => score >= floor)
    .sort((a, b) => b.score - a.score || compareText(a.name, b.name))
    .map(({ name }) => name);
}

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

function letterPairs(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}

function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return (2 * shared) / (a.size + b.size);
}

const SHOWN = 5;

/** A hint that offers the first few of `candidates`, or else `advice`. */
export function offer(candidates: string[], advice: string): string {
  return candidates.length > 0 ? `Nearest: ${candidates.slice(0, SHOWN).join(", ")}` : advice;
}
