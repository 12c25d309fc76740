import { FIELD_END, SEARCH_FIELDS, type SearchField } from "../catalog/layout.ts";
import { sum } from "../text/lists.ts";

const NEIGHBOUR_DISTANCE = 8;
const PASSAGE_WORDS = 30;
const NEIGHBOUR_BOOST = 0.3;
const PASSAGE_BOOST = 0.3;

/** The first field of an entry's word sequence that holds the whole phrase, looking only in `only` if given. */
export function fieldWithPhrase(sequence: Uint32Array, phrase: number[], only?: SearchField): SearchField | undefined {
  const borders = bordersOf(phrase);
  for (let at = 0, field = 0, matched = 0; at < sequence.length; at++) {
    if (sequence[at] === FIELD_END) field++;
    matched = extend(phrase, borders, matched, sequence[at] as number);
    if (matched < phrase.length) continue;
    const name = SEARCH_FIELDS[field]?.name;
    if (!only || only === name) return name;
  }
  return undefined;
}

/** Knuth-Morris-Pratt's table, so that a repetitive phrase in a repetitive body still takes one pass. */
function bordersOf(phrase: number[]): number[] {
  const borders = [0];
  for (const hash of phrase.slice(1)) borders.push(extend(phrase, borders, borders.at(-1) ?? 0, hash));
  return borders;
}

/** How many words of the phrase are matched once `hash` follows `matched` of them. */
function extend(phrase: number[], borders: number[], matched: number, hash: number): number {
  let length = matched;
  while (length > 0 && phrase[length] !== hash) length = borders[length - 1] as number;
  return phrase[length] === hash ? length + 1 : 0;
}

/** The query's words by their sequence hash: their place in the query, and what each is worth. */
export type WantedWords = Map<number, { place: number; worth: number }>;

interface Hit {
  at: number;
  place: number;
  worth: number;
}

/** Rewards an entry for holding the query's words close together: neighbours as neighbours, and many in one passage. */
export function proximityScore(sequence: Uint32Array, wanted: WantedWords): number {
  const hits = hitsIn(sequence, wanted);
  /** By place in the query: where the word last stood within the passage. */
  const latest: (Hit | undefined)[] = [];
  /** By the place of the first of two neighbours in the query: the most that they scored. */
  const neighbours = new Map<number, number>();
  const meet = (hit: Hit, other: Hit | undefined): void => {
    if (!other || hit.at - other.at > NEIGHBOUR_DISTANCE) return;
    const pair = Math.min(other.place, hit.place);
    const closeness = Math.min(other.worth, hit.worth) / Math.sqrt(hit.at - other.at);
    neighbours.set(pair, Math.max(neighbours.get(pair) ?? 0, closeness));
  };
  let [passageStart, passageWords, passage, bestPassage] = [0, 0, 0, 0];
  hits.forEach((hit) => {
    for (let old = hits[passageStart] as Hit; hit.at - old.at >= PASSAGE_WORDS; old = hits[++passageStart] as Hit) {
      if (latest[old.place] !== old) continue;
      latest[old.place] = undefined;
      passageWords--;
      passage -= old.worth;
    }
    meet(hit, latest[hit.place - 1]);
    meet(hit, latest[hit.place + 1]);
    if (!latest[hit.place]) {
      passageWords++;
      passage += hit.worth;
    }
    latest[hit.place] = hit;
    if (passageWords > 1) bestPassage = Math.max(bestPassage, passage);
  });
  return NEIGHBOUR_BOOST * sum([...neighbours.values()]) + PASSAGE_BOOST * bestPassage;
}

/** A native search for each word is far quicker than one pass of our own, which a short process never warms up. */
function hitsIn(sequence: Uint32Array, wanted: WantedWords): Hit[] {
  const hits: Hit[] = [];
  wanted.forEach(({ place, worth }, hash) => {
    for (let at = sequence.indexOf(hash); at !== -1; at = sequence.indexOf(hash, at + 1))
      hits.push({ at, place, worth });
  });
  return hits.sort((a, b) => a.at - b.at);
}
