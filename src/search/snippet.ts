import { flatten } from "../text/markdown.ts";
import { shorten } from "../text/shorten.ts";
import { fold, isUnspaced } from "../text/words.ts";
import type { Ranking } from "./rank.ts";

const SNIPPET_BYTES = 200;
const WINDOW_CHARACTERS = 120;
const LEAD_CHARACTERS = 40;
const MOST_PLACES_PER_WORD = 20;
const MOST_TERMS = 24;

/** The stored words that a query matched, grouped by query term, with what each term is worth. */
export type MatchedWords = { words: string[]; worth: number }[];

export function matchedWords({ scored }: Ranking): MatchedWords {
  return [...scored]
    .filter(([{ field }, { rows }]) => rows.length > 0 && (field === undefined || field === "body"))
    .map(([{ postings }, { worth }]) => ({ words: [...new Set(postings.map(({ word }) => word))], worth }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_TERMS);
}

/** The passage of a body that holds the most of the query, or undefined when the body holds none of it. */
export function snippetOf(body: string, matched: MatchedWords): string | undefined {
  const start = bestPassage(body, matched);
  if (start === undefined) return undefined;
  const lineStart = body.lastIndexOf("\n", start) + 1;
  const near = start - lineStart <= LEAD_CHARACTERS;
  const space = body.slice(0, start).indexOf(" ", start - LEAD_CHARACTERS);
  const from = near ? lineStart : space === -1 ? start : space + 1;
  const continues = from > 0 && !(near && /(?:^|[.:!?\n])\s*\n$/.test(body.slice(Math.max(0, from - 3), from)));
  return (continues ? "…" : "") + shorten(flatten(body.slice(from, from + 3 * SNIPPET_BYTES)), SNIPPET_BYTES);
}

/** Where the window with the greatest worth of distinct terms begins. */
export function bestPassage(body: string, matched: MatchedWords, window = WINDOW_CHARACTERS): number | undefined {
  // Character by character, so that places in the folded text are places in the body.
  const folded = body
    .replace(/[\u00c0-\u052f\u1e00-\u1fff\uff01-\uff5e]/g, (character) => fold(character)[0] ?? character)
    .toLowerCase();
  const places: { at: number; term: MatchedWords[number] }[] = [];
  for (const term of matched) {
    for (const word of term.words) {
      let found = 0;
      for (
        let at = folded.indexOf(word);
        at !== -1 && found < MOST_PLACES_PER_WORD;
        at = folded.indexOf(word, at + 1)
      ) {
        const insideWord = /[a-z]{2}/.test(body.slice(Math.max(0, at - 1), at + 1)) && at > 0 && !isUnspaced(word);
        if (!insideWord && ++found) places.push({ at, term });
      }
    }
  }
  places.sort((a, b) => a.at - b.at);
  let best: { at: number; worth: number } | undefined;
  for (const [first, { at }] of places.entries()) {
    const terms = new Set<MatchedWords[number]>();
    for (let next = first; (places[next]?.at ?? Number.POSITIVE_INFINITY) < at + window; next++) {
      terms.add((places[next] as (typeof places)[number]).term);
    }
    const worth = matched.reduce((sum, term) => sum + (terms.has(term) ? term.worth : 0), 0);
    if (!best || worth > best.worth) best = { at, worth };
  }
  return best?.at;
}
