import type { Claim } from "./claims.ts";

export interface Conflict {
  by: "a negation" | "a number" | "a named choice";
  claims: [Claim, Claim];
}

/** What an entry asserts, its title first. */
export interface Stance {
  claims: Claim[];
  words: Set<string>;
  numbers: Set<string>;
}

export function stanceOf(claims: Claim[]): Stance {
  return {
    claims,
    words: new Set(claims.flatMap(({ words }) => [...words])),
    numbers: new Set(claims.flatMap(({ numbers }) => [...numbers])),
  };
}

const LEAST_MATCH = 0.6;
const LEAST_SHARED = 2;

const outside = (items: Set<string>, others: Set<string>): string[] => [...items].filter((item) => !others.has(item));

/** Two sentences, one of each entry, that are about the same and disagree. */
export function conflictBetween(a: Stance, b: Stance): Conflict | undefined {
  let best: (Conflict & { match: number }) | undefined;
  for (const x of a.claims) {
    for (const y of b.claims) {
      if (shared(x, y) === 0) continue;
      const found = disagreement(x, y, a, b);
      if (!found || found.match <= (best?.match ?? 0)) continue;
      // An entry that weighs both sides, or a pair that share such a passage, has a sentence that agrees as well.
      const agrees = (claim: Claim, { claims }: Stance): boolean =>
        claims.some((other) => other !== x && other !== y && dice(claim, other) >= found.match && !disagreement(claim, other, stanceOf([claim]), stanceOf([other])));
      if (!agrees(x, b) && !agrees(y, a)) best = { ...found, claims: [x, y] };
    }
  }
  return best;
}

function disagreement(x: Claim, y: Claim, a: Stance, b: Stance): { by: Conflict["by"]; match: number } | undefined {
  const common = shared(x, y);
  if (4 * common < Math.min(x.words.size, y.words.size) + 1) return undefined;
  // Words that the other entry has nowhere. On both sides, they show two subjects, unless they name the choice.
  const [newInX, newInY] = [outside(x.words, b.words), outside(y.words, a.words)];
  const [choiceX, choiceY] = [newInX.filter((word) => x.choices.has(word)), newInY.filter((word) => y.choices.has(word))];
  const rivalNames = choiceX.length > 0 && choiceY.length > 0;
  const matchWithout = (fromX: number, fromY: number): number => {
    const [sizeX, sizeY] = [x.words.size - fromX, y.words.size - fromY];
    const [elsewhereX, elsewhereY] = [x.words.size - common - newInX.length, y.words.size - common - newInY.length];
    const covered = [(common + elsewhereX / 2) / sizeX, (common + elsewhereY / 2) / sizeY];
    return (2 * Math.max(...covered) + Math.min(...covered)) / 3;
  };
  const swapsSubject = newInX.length > 0 && newInY.length > 0;
  const match = rivalNames ? matchWithout(choiceX.length, choiceY.length) : matchWithout(0, 0);
  const titles = x === a.claims[0] && y === b.claims[0];
  if (match < LEAST_MATCH + (swapsSubject ? 0.1 : 0) || (common < LEAST_SHARED && !(titles && match === 1))) return undefined;
  if (x.negated !== y.negated) return rivalNames ? undefined : { by: "a negation", match };
  if (rivalNames) return x.negated ? undefined : { by: "a named choice", match };
  const differ = outside(x.numbers, y.numbers).length > 0 && outside(y.numbers, x.numbers).length > 0;
  return differ ? { by: "a number", match } : undefined;
}

function shared(x: Claim, y: Claim): number {
  let count = 0;
  for (const word of x.words) if (y.words.has(word)) count++;
  return count;
}

function dice(x: Claim, y: Claim): number {
  return (2 * shared(x, y)) / (x.words.size + y.words.size);
}
