import SearchableMap from "minisearch/SearchableMap";
import type { Catalog } from "../catalog/catalog.ts";
import { isInUse, type Postings, postingsOfStem, wordsNear } from "../catalog/vocabulary.ts";
import { stem } from "../text/stem.ts";

const REPAIRABLE = /^[a-z\u00c0-\u06ff]{4,30}$/;
const SHORTEST_FOR_TWO_EDITS = 8;
const MOST_REPAIRS = 4;

export function isRepairable(word: string): boolean {
  return REPAIRABLE.test(word);
}

/** The postings of the stored words that are fewest edits from `word`. Swapping two letters counts as one edit. */
export function postingsOfRepairs(catalog: Catalog, word: string): Postings[] {
  const swaps = Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  );
  for (let edits = 1; edits <= (word.length >= SHORTEST_FOR_TWO_EDITS ? 2 : 1); edits++) {
    const near = wordsNear(catalog, word, edits);
    const slice = SearchableMap.from([...near].map((each): [string, true] => [each, true]));
    const candidates = new Set([
      ...swaps.filter((swap) => near.has(swap)),
      ...[...slice.fuzzyGet(word, edits).keys()].sort(),
    ]);
    const repairs = new Map<string, Postings[]>();
    // People seldom get the first letter wrong.
    for (const candidate of [...candidates].sort((a, b) => Number(b[0] === word[0]) - Number(a[0] === word[0]))) {
      if (repairs.size === MOST_REPAIRS || (repairs.size > 0 && candidate[0] !== word[0])) break;
      const postings = postingsOfStem(catalog, stem(candidate));
      if (postings.some((each) => each.word === candidate && isInUse(catalog, each)))
        repairs.set(stem(candidate), postings);
    }
    if (repairs.size > 0) return [...repairs.values()].flat();
  }
  return [];
}
