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

/** What it takes for two sentences to be about the same, by how many of their entries are brief. */
const LEAST = {
  neither: { match: 0.9, choiceMatch: 1, shared: 3, sharedWithNumbers: 3, numberBonus: 0 },
  // Two like sentences seldom both hold a number by chance.
  one: { match: 0.66, choiceMatch: 0.85, shared: 3, sharedWithNumbers: 2, numberBonus: 0.1 },
  both: { match: 0.58, choiceMatch: 0.6, shared: 1, sharedWithNumbers: 1, numberBonus: 0.1 },
};
type Brief = keyof typeof LEAST;

/** How two sentences that are about the same differ. */
interface Comparison {
  match: number;
  brief: Brief;
  numbersDiffer: boolean;
  /** Each names something that the other's entry has nowhere, in the same role. */
  hasRivals: boolean;
  /** For each sentence, how many further words the other's entry has nowhere. */
  unexplained: number[];
}

const SAYS_NOTHING = /^see\b|\?$/i;
const DESCRIBES = /^(?:is|are)$/;
const SWAP_PENALTY = 0.08;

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
  const comparison = compare(x, y, a, b, common);
  if (!comparison) return undefined;
  const { match, hasRivals, numbersDiffer } = comparison;
  if (x.negated !== y.negated) return hasRivals ? undefined : found("a negation", match);
  if (numbersDiffer) return found("a number", match);
  return choosesOtherwise(x, y, comparison) ? found("a named choice", match) : undefined;
}

/** Undefined unless the sentences, which have `common` words, are about the same. */
function compare(x: Claim, y: Claim, a: Stance, b: Stance, common: number): Comparison | undefined {
  const brief = whichAreBrief(x, y, a, b);
  const least = LEAST[brief];
  const numbersDiffer = outside(x.numbers, y.numbers).length > 0 && outside(y.numbers, x.numbers).length > 0;
  if (common < (numbersDiffer ? least.sharedWithNumbers : least.shared)) return undefined;

  const sides = [sideOf(x, y, b), sideOf(y, x, a)] as const;
  const rivals = rivalsAmong(sides[0].choices, sides[1].choices, brief === "both" && common > 1);
  const named = (side: number): number => rivals?.[side]?.words.length ?? 0;
  const covered = sides.map(({ size, elsewhere }, side) => (common + elsewhere / 2) / (size - named(side)));
  const unexplained = sides.map(({ fresh }, side) => fresh - named(side));
  // A brief entry may restate one part of a longer sentence. Between long entries, both must match in full.
  const match = brief === "neither" ? Math.min(...covered) : (2 * Math.max(...covered) + Math.min(...covered)) / 3;
  const needed =
    least.match + (hasTwoSubjects(unexplained) ? SWAP_PENALTY : 0) - (numbersDiffer ? least.numberBonus : 0);
  if (match < (common === 1 ? 1 : needed)) return undefined;
  return { match, brief, numbersDiffer, hasRivals: rivals !== undefined, unexplained };
}

/** An aside is held to the standard of long entries, unless both entries are brief. */
function whichAreBrief(x: Claim, y: Claim, a: Stance, b: Stance): Brief {
  if (a.isBrief && b.isBrief) return "both";
  return (a.isBrief || b.isBrief) && !x.isAside && !y.isAside ? "one" : "neither";
}

/** The first two names that follow the same word or, if `loosely`, any words that do not merely describe. */
function rivalsAmong(ours: Claim["choices"], theirs: Claim["choices"], loosely: boolean): Claim["choices"] | undefined {
  for (const one of ours) {
    const other = theirs.find(
      ({ after }) => after === one.after || (loosely && !DESCRIBES.test(after) && !DESCRIBES.test(one.after)),
    );
    if (other) return [one, other];
  }
  return undefined;
}

/** Words that the other entry has nowhere, on both sides, suggest two subjects. */
function hasTwoSubjects(unexplained: number[]): boolean {
  return unexplained.every((count) => count > 0);
}

function choosesOtherwise(x: Claim, y: Claim, { match, brief, hasRivals, unexplained }: Comparison): boolean {
  if (!hasRivals || x.negated || hasTwoSubjects(unexplained) || match < LEAST[brief].choiceMatch) return false;
  return brief === "both" || (!x.isAside && !y.isAside && unexplained.every((count) => count < 2));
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
