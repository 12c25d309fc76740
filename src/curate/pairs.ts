import type { Catalog } from "../catalog/catalog.ts";
import type { Rewording } from "../models/rewordings.ts";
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

/** From `sure` on, no rival matters, as among three copies. */
const COSINE = { least: 0.2, duplicate: 0.3, longConflict: 0.55, sure: 0.9 };
const LEAST_COVERAGE = 0.36;
const LEAST_SAMENESS = 0.1;
const OPENING_TERMS = 8;
const BRIEF_CHARACTERS = 400;
const MOST_CLAIMS = 40;

/** Finds like entries from the index, and reads the bodies of only those. `rows` are in name order. */
export function judgePairs(catalog: Catalog, rows: number[], reworded: Rewording[] = []): Pair[] {
  const rowAt = (place: number): number => rows[place] as number;
  const sequences = rows.map((row) => catalog.sequence(row));
  function* texts(terms?: number) {
    for (const sequence of sequences) yield countsOf(sequence, terms);
  }
  const { pairs, rarity } = likePairs(texts());
  const matches = rows.map((): Likeness[] => []);
  for (const pair of pairs) for (const place of [pair.a, pair.b]) matches[place]?.push(pair);
  const among = (best: number, pair: Likeness): number[] =>
    [pair.a, pair.b].filter((place) => matches[place]?.slice(0, best).includes(pair));

  const [read, stemsOf] = [termReader(), remembering(contentStems)];
  const entryAt = remembering((place: number) => catalog.entry(rowAt(place)));
  const isBrief = remembering(
    (place: number) =>
      (sequences[place]?.length ?? 0) < BRIEF_CHARACTERS / 4 &&
      entryAt(place).body.length <= BRIEF_CHARACTERS &&
      !entryAt(place).body.includes("```"),
  );
  const wordingAt = remembering((place: number) => wordingOf(entryAt(place), read));
  const stanceAt = remembering((place: number): Stance => {
    const { title, body } = entryAt(place);
    const sentences = [title, ...sentencesOf(body.slice(0, COMPARED_CHARACTERS))];
    const claims = sentences.slice(0, MOST_CLAIMS).map((sentence) => claimOf(sentence, stemsOf));
    return { claims, words: new Set(claims.flatMap(({ words }) => [...words])), isBrief: isBrief(place) };
  });
  const conflictOf = remembering(({ a, b, cosine }: Likeness) =>
    cosine >= COSINE.longConflict || isBrief(a) || isBrief(b) ? conflictBetween(stanceAt(a), stanceAt(b)) : undefined,
  );
  const isSame = (pair: Likeness): boolean => {
    const { a, b, cosine, coverage } = pair;
    if (cosine >= COSINE.sure) return true;
    const isLikely = isBrief(a) || isBrief(b) || (cosine >= COSINE.duplicate && among(2, pair).length > 0);
    if (!isLikely || coverage < LEAST_COVERAGE) return false;
    const rivalOf = (place: number): number =>
      matches[place]?.find((other) => other !== pair && !conflictOf(other))?.cosine ?? 0;
    const odds = (rivals: [number, number]): number => sameness([wordingAt(a), wordingAt(b)], rivals, rarity);
    // Rivals only lower the odds, and are dear to find.
    return odds([0, 0]) > LEAST_SAMENESS && odds([rivalOf(a), rivalOf(b)]) > LEAST_SAMENESS;
  };

  const judged = new Map<number, Pair>();
  // Entries that chose differently give different reasons, so only their openings may be alike.
  const openings = likePairs(texts(OPENING_TERMS), isBrief).pairs;
  for (const [place, pair] of [...pairs, ...openings].entries()) {
    const { a, b, cosine } = pair;
    const [key, isWhole] = [a * rows.length + b, place < pairs.length];
    if (cosine < COSINE.least || judged.has(key) || (isWhole && among(3, pair).length === 0)) continue;
    const conflict = conflictOf(pair);
    const isDuplicate = isWhole && !conflict && isSame(pair);
    judged.set(key, {
      rows: [rowAt(a), rowAt(b)],
      cosine,
      closestFor: among(1, pair).map(rowAt),
      conflict,
      isDuplicate,
    });
  }
  for (const [a, b] of reworded) {
    if (conflictBetween(stanceAt(a), stanceAt(b))) continue;
    const key = a * rows.length + b;
    judged.set(key, { rows: [rowAt(a), rowAt(b)], cosine: 0, closestFor: [], ...judged.get(key), isDuplicate: true });
  }
  return [...judged.values()];
}
