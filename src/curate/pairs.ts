import type { Catalog } from "../catalog/catalog.ts";
import { allParts } from "../text/words.ts";
import { asserts, claimOf, sentencesOf } from "./claims.ts";
import { type Conflict, conflictBetween, stanceOf } from "./conflict.ts";
import { likePairs } from "./likeness.ts";
import { COMPARED_CHARACTERS, sameness, wordingOf } from "./sameness.ts";
import { countsOf, remembering, termReader } from "./terms.ts";

/** Two entries on one subject, the older first. */
export interface Pair {
  rows: [number, number];
  cosine: number;
  /** Those of `rows` that have no closer match. */
  closestFor: number[];
  conflict?: Conflict;
  /** They say the same, and nothing that conflicts. */
  isDuplicate: boolean;
}

const LEAST_COSINE = 0.2;
/** So alike that no rival matters, as among three copies. */
const SURE_COSINE = 0.9;
const LEAST_SAMENESS = 0;
const JUDGED_PER_ENTRY = 3;
const MOST_CLAIMS = 40;

/** Finds like entries from the index, and reads the bodies of only those. `rows` are in name order. */
export function judgePairs(catalog: Catalog, rows: number[]): Pair[] {
  const { pairs, rarity } = likePairs(
    (function* () {
      for (const row of rows) yield countsOf(catalog.sequence(row));
    })(),
  );
  const matches = rows.map((): typeof pairs => []);
  for (const pair of pairs) for (const place of [pair.a, pair.b]) matches[place]?.push(pair);

  const [read, partsOf] = [termReader(), remembering(allParts)];
  const entryAt = (place: number) => catalog.entry(rows[place] as number);
  const wordingAt = remembering((place: number) => wordingOf(entryAt(place), read));
  const stanceAt = remembering((place: number) => {
    const { title, body } = entryAt(place);
    const sentences = [title, ...sentencesOf(body.slice(0, COMPARED_CHARACTERS)).filter(asserts)];
    return stanceOf(sentences.slice(0, MOST_CLAIMS).map((sentence) => claimOf(sentence, partsOf)));
  });
  return pairs.flatMap((pair): Pair | [] => {
    const { a, b, cosine } = pair;
    const rankFor = (place: number): number => matches[place]?.indexOf(pair) ?? 0;
    if (cosine < LEAST_COSINE || Math.min(rankFor(a), rankFor(b)) >= JUDGED_PER_ENTRY) return [];
    const rivalOf = (place: number): number => matches[place]?.find((other) => other !== pair)?.cosine ?? 0;
    const conflict = conflictBetween(stanceAt(a), stanceAt(b));
    const isDuplicate =
      !conflict && (cosine >= SURE_COSINE || sameness([wordingAt(a), wordingAt(b)], [rivalOf(a), rivalOf(b)], rarity) > LEAST_SAMENESS);
    const closestFor = [a, b].filter((place) => rankFor(place) === 0).map((place) => rows[place] as number);
    return { rows: [rows[a] as number, rows[b] as number], cosine, closestFor, conflict, isDuplicate };
  });
}
