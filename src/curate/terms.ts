import { FIELD_END, ITEM_END, SEARCH_FIELDS, type SearchField } from "../catalog/layout.ts";
import { sequenceHash } from "../catalog/terms.ts";
import { stem } from "../text/stem.ts";
import { STOP_WORDS } from "../text/stop-words.ts";
import { splitChunks, wordsOf } from "../text/words.ts";
import type { Counts } from "./vectors.ts";

const FIELD_WEIGHTS: Record<SearchField, number> = { title: 2, tag: 2, alias: 1, type: 0, body: 1 };
const termOf = (word: string): number => sequenceHash(stem(word));
const STOP_TERMS = new Set([ITEM_END, ...[...STOP_WORDS].map(termOf)]);

/** An entry's terms from its word sequence in the catalog, which spares reading its body. */
export function countsOf(sequence: Uint32Array, most = Number.POSITIVE_INFINITY): Counts {
  const counts: Counts = new Map();
  const weights = SEARCH_FIELDS.map(({ name }) => FIELD_WEIGHTS[name]);
  for (let [at, field] = [0, 0]; at < sequence.length && counts.size < most; at++) {
    const [term, weight] = [sequence[at] as number, weights[field]];
    if (term === FIELD_END) field++;
    else if (weight && !STOP_TERMS.has(term)) counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  return counts;
}

export type TermReader = (text: string) => number[];

/** Splits texts into the same terms, in order. It remembers each chunk, as text repeats itself. */
export function termReader(): TermReader {
  const known = remembering((chunk: string) =>
    wordsOf(chunk)
      .parts.map(termOf)
      .filter((term) => !STOP_TERMS.has(term)),
  );
  return (text) => {
    const terms: number[] = [];
    for (const chunk of splitChunks(text)) for (const term of known(chunk)) terms.push(term);
    return terms;
  };
}

export function remembering<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, make(key)).get(key) as Value);
}
