import { FIELD_END, SEARCH_FIELDS, type SearchField } from "../catalog/layout.ts";

const NEIGHBOUR_DISTANCE = 8;
const PASSAGE_WORDS = 30;
const NEIGHBOUR_BOOST = 0.3;
const PASSAGE_BOOST = 0.3;

/** The first field of an entry's word sequence that holds the whole phrase, looking only in `only` if given. */
export function fieldWithPhrase(sequence: Uint32Array, phrase: number[], only?: SearchField): SearchField | undefined {
  const [first = 0] = phrase;
  let field = 0;
  let fieldEnd = sequence.indexOf(FIELD_END);
  for (let at = sequence.indexOf(first); at !== -1; at = sequence.indexOf(first, at + 1)) {
    for (; fieldEnd < at; field++) fieldEnd = sequence.indexOf(FIELD_END, fieldEnd + 1);
    const name = SEARCH_FIELDS[field]?.name;
    if ((!only || only === name) && phrase.every((hash, offset) => sequence[at + offset] === hash)) return name;
  }
  return undefined;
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
