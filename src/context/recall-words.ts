import { fieldsWith, type Term, type TermScores } from "../search/bm25f.ts";
import type { Ranking } from "../search/rank.ts";
import { grammarAmong, isEveryday } from "../text/everyday-words.ts";
import { sum } from "../text/lists.ts";
import { stem } from "../text/stem.ts";
import { allParts, isUnspaced } from "../text/words.ts";

/** A word of a message. */
interface Word {
  term: Term;
  scored: TermScores;
  /** About 1 for a word that few entries have, on the same scale in a store of any size. */
  weight: number;
  /** Written like `Kafka` or `useMemo`. */
  isName: boolean;
}

/** How an entry holds a word. */
interface Match {
  /** The word's weight, times how much the entry dwells on it, from 0 to 1. */
  strength: number;
  /** The word's weight if it is in the title, a tag or an alias. */
  inHeading: number;
  isTag: boolean;
}

/** A store counts as this many entries larger, so that a word in one of five entries is not taken for a common one. */
export const IMAGINED_ENTRIES = 50;
const WEIGHT = { everyday: 0.3, characterPair: 0.6, rarest: 1.1 };
const NAME = /(?<=[\w,] )[A-Z]\w+|\b[A-Za-z]\w{0,30}[a-z][A-Z_]\w+/g;
const SENTENCE_END = /(?<=[.!?])\s+|[。？]/;

export function weighWords({ terms, scored }: Ranking, passage: string, entries: number): Word[] {
  const names = new Set((passage.match(NAME) ?? []).flatMap(allParts));
  const grammar = grammarAmong(terms.words.map(({ token }) => token));
  return terms.words
    .filter(({ token }) => !grammar.has(token))
    .map((term) => {
      const own = scored.get(term) as TermScores;
      return {
        term,
        scored: own,
        weight: weightOf(term.token, own.rows.length, entries),
        isName: names.has(term.token),
      };
    });
}

/** The words of each sentence. A request is often one sentence among several. */
export function sentencesOf(passage: string, words: Word[]): Word[][] {
  const sentences = passage.split(SENTENCE_END);
  if (sentences.length === 1) return [words];
  const roots = words.map(({ term }) => stem(term.token));
  return sentences.map((sentence) => {
    const own = new Set(allParts(sentence).map(stem));
    return words.filter((_, at) => own.has(roots[at] as string));
  });
}

export function matchOf(word: Word, row: number): [Word, Match][] {
  const { term, scored, weight } = word;
  const score = scored.scores[scored.rows.indexOf(row)];
  if (!score) return [];
  const fields = fieldsWith(term, row);
  const inHeading = fields.some((field) => field !== "body" && field !== "type") ? weight : 0;
  return [[word, { strength: (weight * score) / scored.ceiling, inHeading, isTag: fields.includes("tag") }]];
}

/** How much of a sentence an entry covers. A longer sentence asks for more, though not in proportion. */
export function coverageOf(sentence: Word[], found: Map<Word, Match>): number {
  const asked = sum(sentence.map(({ weight }) => weight));
  return sum(sentence.map((word) => found.get(word)?.strength ?? 0)) / Math.sqrt(asked + 1);
}

function weightOf(word: string, entriesWithWord: number, entries: number): number {
  const rarity = Math.min(WEIGHT.rarest, Math.log((entries + IMAGINED_ENTRIES) / (entriesWithWord + 0.5)) / 5);
  return rarity * (isEveryday(word) ? WEIGHT.everyday : isUnspaced(word) ? WEIGHT.characterPair : 1);
}
