import { type Counts, type Vector, Vectors } from "./vectors.ts";

/** Two texts by their places in the input, `a` before `b`. */
export interface Likeness {
  a: number;
  b: number;
  /** The cosine of their TF-IDF vectors. */
  cosine: number;
  /** The share of the shorter text's weight that lies in terms of the longer. */
  coverage: number;
}

const INDEXED_TERMS = 20;
const REACH = 12;
const CANDIDATES = 5;

/**
 * Each text that is `wanted`, paired with the few that are most like it, in time linear in their number. A text is
 * listed under its heaviest terms, and meets only those near it in these lists, where the term weighs about the same.
 */
export function likePairs(
  texts: Iterable<Counts>,
  wanted = (_text: number) => true,
): { pairs: Likeness[]; rarity: (term: number) => number } {
  const space = new Vectors(texts);
  const { vectors } = space;
  const { owners, weights, terms, places } = listingsOf(space);
  const pairs = new Map<number, Likeness>();
  const spread = new Float32Array(space.frequencies.length);
  const scores = new Float64Array(vectors.length);
  for (let text = 0; text < vectors.length; text++) {
    if (!wanted(text)) continue;
    const met: number[] = [];
    for (const place of places[text] ?? []) {
      for (let at = Math.max(0, place - REACH); at <= place + REACH; at++) {
        if (at === place || terms[at] !== terms[place]) continue;
        const other = owners[at] as number;
        if (scores[other] === 0) met.push(other);
        scores[other] = (scores[other] as number) + (weights[place] as number) * (weights[at] as number);
      }
    }
    for (const other of takeBest(met, scores)) {
      const [a, b] = [Math.min(text, other), Math.max(text, other)];
      const key = a * vectors.length + b;
      if (!pairs.has(key)) pairs.set(key, { a, b, ...compare(vectors[a] as Vector, vectors[b] as Vector, spread) });
    }
  }
  return {
    pairs: [...pairs.values()].sort((x, y) => y.cosine - x.cosine || x.a - y.a || x.b - y.b),
    rarity: (term) => space.rarity(term),
  };
}

/** All the lists end to end, each by falling weight, and the places of each text in them. */
function listingsOf({ vectors, frequencies }: Vectors) {
  const lists = frequencies.map((): { text: number; weight: number }[] => []);
  for (const [text, { terms, weights }] of vectors.entries()) {
    const bar =
      weights
        .filter((_, at) => frequencies[terms[at] as number] !== 1)
        .sort()
        .at(-INDEXED_TERMS) ?? 0;
    for (let at = 0; at < terms.length; at++) {
      const weight = weights[at] as number;
      if (weight >= bar) lists[terms[at] as number]?.push({ text, weight });
    }
  }
  const [owners, weights, terms]: [number[], number[], number[]] = [[], [], []];
  const places = vectors.map((): number[] => []);
  for (const [term, list] of lists.entries()) {
    if (list.length < 2) continue;
    for (const { text, weight } of list.sort((x, y) => y.weight - x.weight)) {
      places[text]?.push(owners.length);
      owners.push(text);
      weights.push(weight);
      terms.push(term);
    }
  }
  return { owners, weights, terms, places };
}

/** Leaves `scores` all zeros. */
function takeBest(met: number[], scores: Float64Array): number[] {
  const best: number[] = [];
  for (const text of met) {
    let at = best.length;
    while (at > 0 && (scores[best[at - 1] as number] as number) < (scores[text] as number)) at--;
    if (at < CANDIDATES) best.splice(at, 0, text);
    if (best.length > CANDIDATES) best.pop();
  }
  for (const text of met) scores[text] = 0;
  return best;
}

/** `spread` is all zeros before and after. */
function compare(first: Vector, second: Vector, spread: Float32Array): Pick<Likeness, "cosine" | "coverage"> {
  const short = first.terms.length <= second.terms.length ? first : second;
  const long = short === first ? second : first;
  for (let at = 0; at < short.terms.length; at++) spread[short.terms[at] as number] = short.weights[at] as number;
  let cosine = 0;
  let coverage = 0;
  for (let at = 0; at < long.terms.length; at++) {
    const weight = spread[long.terms[at] as number] as number;
    cosine += weight * (long.weights[at] as number);
    coverage += weight;
  }
  for (let at = 0; at < short.terms.length; at++) spread[short.terms[at] as number] = 0;
  return { cosine, coverage: coverage / short.total };
}
