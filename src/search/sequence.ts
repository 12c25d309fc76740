import { FIELD_END, SEARCH_FIELDS, type SearchField } from "../catalog/layout.ts";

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

/** Rewards an entry for holding the query's words close together: neighbours as neighbours, and many in one passage. */
export function proximityScore(sequence: Uint32Array, wanted: WantedWords): number {
  const hits: { at: number; place: number; worth: number }[] = [];
  const neighbours = new Map<number, number>();
  const latest = new Map<number, (typeof hits)[number]>();
  let [passageStart, passage, bestPassage] = [0, 0, 0];
  for (let at = 0; at < sequence.length; at++) {
    const word = wanted.get(sequence[at] as number);
    if (!word) continue;
    const hit = { at, place: word.place, worth: word.worth };
    for (let old = hits[passageStart]; old && at - old.at >= PASSAGE_WORDS; old = hits[++passageStart]) {
      if (latest.get(old.place) !== old) continue;
      latest.delete(old.place);
      passage -= old.worth;
    }
    for (const other of [latest.get(hit.place - 1), latest.get(hit.place + 1)]) {
      if (!other || at - other.at > NEIGHBOUR_DISTANCE) continue;
      const pair = Math.min(other.place, hit.place);
      const closeness = Math.min(other.worth, hit.worth) / Math.sqrt(at - other.at);
      neighbours.set(pair, Math.max(neighbours.get(pair) ?? 0, closeness));
    }
    if (!latest.has(hit.place)) passage += hit.worth;
    latest.set(hit.place, hit);
    hits.push(hit);
    if (latest.size > 1) bestPassage = Math.max(bestPassage, passage);
  }
  return NEIGHBOUR_BOOST * [...neighbours.values()].reduce((sum, each) => sum + each, 0) + PASSAGE_BOOST * bestPassage;
}
