import type { Catalog } from "../catalog/catalog.ts";
import { claimOf, contentStems, sentencesOf } from "./claims.ts";
import { type Conflict, conflictBetween, type Stance } from "./conflict.ts";
import { type Likeness, likePairs } from "./likeness.ts";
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
const LEAST_SAMENESS = 0.1;
const JUDGED_PER_ENTRY = 3;
const OPENING_TERMS = 8;
const BRIEF_CHARACTERS = 400;
const MOST_CLAIMS = 40;

/** Finds like entries from the index, and reads the bodies of only those. `rows` are in name order. */
export function judgePairs(catalog: Catalog, rows: number[]): Pair[] {
  function* texts(terms?: number) {
    for (const row of rows) yield countsOf(catalog.sequence(row), terms);
  }
  const { pairs, rarity } = likePairs(texts());
  const matches = rows.map((): typeof pairs => []);
  for (const pair of pairs) for (const place of [pair.a, pair.b]) matches[place]?.push(pair);

  const [read, stemsOf] = [termReader(), remembering(contentStems)];
  const entryAt = (place: number) => catalog.entry(rows[place] as number);
  const isBrief = remembering(
    (place: number) =>
      catalog.body(rows[place] as number).length <= BRIEF_CHARACTERS &&
      !catalog.body(rows[place] as number).includes("```"),
  );
  const conflictOf = remembering(({ a, b }: Likeness) => conflictBetween(stanceAt(a), stanceAt(b)));
  const wordingAt = remembering((place: number) => wordingOf(entryAt(place), read));
  const stanceAt = remembering((place: number): Stance => {
    const { title, body } = entryAt(place);
    const sentences = [title, ...sentencesOf(body.slice(0, COMPARED_CHARACTERS))];
    const claims = sentences.slice(0, MOST_CLAIMS).map((sentence) => claimOf(sentence, stemsOf));
    return { claims, words: new Set(claims.flatMap(({ words }) => [...words])), isBrief: isBrief(place) };
  });
  const judged = new Map<number, Pair>();
  const judge = (likeness: Likeness, isSame: () => boolean, closest: number[]): void => {
    const { a, b, cosine } = likeness;
    const key = a * rows.length + b;
    if (judged.has(key)) return;
    const conflict = conflictOf(likeness);
    const [pair, closestFor] = [[rows[a], rows[b]] as Pair["rows"], closest.map((place) => rows[place] as number)];
    judged.set(key, { rows: pair, cosine, closestFor, conflict, isDuplicate: !conflict && isSame() });
  };
  for (const pair of pairs.filter(({ cosine }) => cosine >= LEAST_COSINE)) {
    const { a, b, cosine } = pair;
    const ranksWithin = (most: number): number[] =>
      [a, b].filter((place) => matches[place]?.slice(0, most).includes(pair));
    if (ranksWithin(JUDGED_PER_ENTRY).length === 0) continue;
    const rivalOf = (place: number): number =>
      matches[place]?.find((other) => other !== pair && !conflictOf(other))?.cosine ?? 0;
    const odds = (): number => sameness([wordingAt(a), wordingAt(b)], [rivalOf(a), rivalOf(b)], rarity);
    judge(pair, () => cosine >= SURE_COSINE || odds() > LEAST_SAMENESS, ranksWithin(1));
  }
  // Entries that chose differently give different reasons, so only their openings may be alike.
  for (const pair of likePairs(texts(OPENING_TERMS)).pairs) {
    if (pair.cosine >= LEAST_COSINE && (isBrief(pair.a) || isBrief(pair.b))) judge(pair, () => false, []);
  }
  return [...judged.values()];
}
