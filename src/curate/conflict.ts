import type { Claim } from "./claims.ts";

export interface Conflict {
  by: "a negation" | "a number" | "a named choice";
  claims: [Claim, Claim];
  /** How well the sentences match otherwise, up to 1. */
  match: number;
}

/** What an entry asserts, its title first. */
export interface Stance {
  claims: Claim[];
  words: Set<string>;
  /** So short that each sentence is its point, where a long entry also has asides and other cases. */
  isBrief: boolean;
}

/** Each is by how many of the two entries are brief. */
const LEAST_MATCH = [0.9, 0.66, 0.58];
const LEAST_CHOICE_MATCH = [1, 0.85, 0.6];
const LEAST_SHARED = [3, 3, 2];
const SAYS_NOTHING = /^see\b|\?$/i;
const DESCRIBES = /^(?:is|are)$/;
const SWAP_PENALTY = 0.08;
/** Two like sentences seldom both hold a number by chance. */
const NUMBER_BONUS = 0.1;

/** Two sentences, one of each entry, that are about the same and disagree. */
export function conflictBetween(a: Stance, b: Stance): Conflict | undefined {
  let best: Conflict | undefined;
  for (const x of a.claims) {
    for (const y of b.claims) {
      const found = disagreement(x, y, a, b);
      if (!found || found.match <= (best?.match ?? 0)) continue;
      // An entry that weighs both sides has another sentence that matches better, and agrees.
      const agrees = (claim: Claim, other: Stance): boolean =>
        other.claims.some(
          (each) => each !== x && each !== y && dice(claim, each) > dice(x, y) && concur(claim, each, found.by),
        );
      if (!agrees(x, b) && !agrees(y, a)) best = found;
    }
  }
  return best;
}

function disagreement(x: Claim, y: Claim, a: Stance, b: Stance): Conflict | undefined {
  const common = shared(x, y);
  const swapped = turnsDown(x, y) && turnsDown(y, x);
  if ((common === 0 && !swapped) || SAYS_NOTHING.test(x.text) || SAYS_NOTHING.test(y.text)) return undefined;
  const found = (by: Conflict["by"], match: number): Conflict => ({ by, claims: [x, y], match });
  if (swapped) return found("a named choice", 1);
  const titles = x === a.claims[0] && y === b.claims[0];
  const sameWords = common === x.words.size && common === y.words.size;
  // Headings of long entries are too alike for this: "Highlight Matches" and "Turn Off Highlighting".
  if (sameWords && common > 1 && !titles && (x.negations + y.negations) % 2 === 1) return found("a negation", 1);
  const bothBrief = a.isBrief && b.isBrief;
  const brief = bothBrief ? 2 : x.isAside || y.isAside ? 0 : Number(a.isBrief || b.isBrief);
  const numbersDiffer = outside(x.numbers, y.numbers).length > 0 && outside(y.numbers, x.numbers).length > 0;
  if (common < (bothBrief ? 1 : numbersDiffer && brief > 0 ? 2 : (LEAST_SHARED[brief] as number))) return undefined;

  const [left, right] = [sideOf(x, y, b), sideOf(y, x, a)];
  const rivals = left.choices.flatMap((one) =>
    right.choices
      .filter(
        ({ after }) =>
          after === one.after || (bothBrief && common > 1 && !DESCRIBES.test(after) && !DESCRIBES.test(one.after)),
      )
      .map((other) => [one, other]),
  )[0];
  const sides = [left, right].map(({ size, fresh, elsewhere }, side) => {
    const named = rivals?.[side]?.words.length ?? 0;
    return { covered: (common + elsewhere / 2) / (size - named), unexplained: fresh - named };
  });
  const covered = sides.map((side) => side.covered);
  // A brief entry may restate one part of a longer sentence. Between long entries, both must match in full.
  const match = brief === 0 ? Math.min(...covered) : (2 * Math.max(...covered) + Math.min(...covered)) / 3;
  // Words that the other entry has nowhere, on both sides, suggest two subjects.
  const swaps = sides.every(({ unexplained }) => unexplained > 0);
  const least =
    (LEAST_MATCH[brief] as number) + (swaps ? SWAP_PENALTY : 0) - (numbersDiffer && brief > 0 ? NUMBER_BONUS : 0);
  if (match < (common === 1 ? 1 : least)) return undefined;

  if (x.negated !== y.negated) return rivals ? undefined : found("a negation", match);
  if (numbersDiffer) return found("a number", match);
  const choosesOtherwise =
    rivals &&
    !x.negated &&
    !swaps &&
    (bothBrief || (!x.isAside && !y.isAside && sides.every(({ unexplained }) => unexplained < 2))) &&
    match >= (LEAST_CHOICE_MATCH[brief] as number);
  return choosesOtherwise ? found("a named choice", match) : undefined;
}

/** Whether `claim` rejects by name what `other` chooses. */
function turnsDown(claim: Claim, other: Claim): boolean {
  return claim.rejected.some((word) => other.words.has(word) && !claim.words.has(word));
}

/** How the words of `claim` that its counterpart lacks stand to the rest of the counterpart's entry. */
function sideOf(claim: Claim, counterpart: Claim, theirs: Stance) {
  const fresh = outside(claim.words, theirs.words);
  const elsewhere = outside(claim.words, counterpart.words).length - fresh.length;
  const choices = claim.choices
    .map(({ words, after }) => ({ after, words: [...new Set(words)].filter((word) => fresh.includes(word)) }))
    .filter(({ words }) => words.length > 0);
  return { size: claim.words.size, fresh: fresh.length, elsewhere, choices };
}

/** A rival name is one that the other entry has nowhere, so no sentence there can share it. */
function concur(x: Claim, y: Claim, by: Conflict["by"]): boolean {
  return by === "a negation"
    ? x.negated === y.negated
    : by === "a number" && outside(x.numbers, y.numbers).length === 0;
}

function outside(items: Set<string>, others: Set<string>): string[] {
  return [...items].filter((item) => !others.has(item));
}

function shared(x: Claim, y: Claim): number {
  let count = 0;
  for (const word of x.words) if (y.words.has(word)) count++;
  return count;
}

function dice(x: Claim, y: Claim): number {
  return (2 * shared(x, y)) / (x.words.size + y.words.size);
}
