import { addTo } from "../text/lists.ts";

/** A text's terms, each with how often it counts. */
export type Counts = Map<number, number>;

/** Two texts by their places in the input, `a` before `b`. */
export interface Likeness {
  a: number;
  b: number;
  /** The cosine of their TF-IDF vectors. */
  cosine: number;
}

interface Vector {
  /** Heaviest first. */
  terms: Uint32Array;
  weights: Float32Array;
}

const INDEXED_TERMS = 24;
const REACH = 16;
const CANDIDATES = 5;
/** Keeps a word that two of five entries share from looking common. */
const ASSUMED_TEXTS = 200;

/**
 * Each text paired with the few that are most like it, in time linear in their number. A text is listed under its
 * heaviest terms, and meets only the texts that stand near it in those lists, where the term weighs about the same.
 */
export function likePairs(texts: Iterable<Counts>): { pairs: Likeness[]; rarity: (term: number) => number } {
  const { vectors, frequencies, rarity } = vectorsOf(texts);
  const lists = new Map<number, { text: number; weight: number; place: number }[]>();
  const listings = vectors.map(({ terms, weights }, text) => {
    const own = [];
    for (let at = 0; at < terms.length && own.length < INDEXED_TERMS; at++) {
      const term = terms[at] as number;
      if (frequencies[term] === 1) continue;
      const listing = { text, term, weight: weights[at] as number, place: 0 };
      addTo(lists, term, listing);
      own.push(listing);
    }
    return own;
  });
  for (const list of lists.values()) {
    for (const [place, listing] of list.sort((x, y) => y.weight - x.weight).entries()) listing.place = place;
  }

  const pairs = new Map<number, Likeness>();
  const spread = new Float32Array(frequencies.length);
  const scores = new Float64Array(vectors.length);
  for (const [text, own] of listings.entries()) {
    const met: number[] = [];
    for (const { term, weight, place } of own) {
      for (const other of lists.get(term)?.slice(Math.max(0, place - REACH), place + REACH + 1) ?? []) {
        if (other.text === text) continue;
        if (scores[other.text] === 0) met.push(other.text);
        scores[other.text] = (scores[other.text] as number) + weight * other.weight;
      }
    }
    const bar =
      Float64Array.from(met, (other) => scores[other] as number)
        .sort()
        .at(-CANDIDATES) ?? 0;
    for (const other of met.filter((each) => (scores[each] as number) >= bar).slice(0, 2 * CANDIDATES)) {
      const [a, b] = [Math.min(text, other), Math.max(text, other)];
      const key = a * vectors.length + b;
      if (!pairs.has(key))
        pairs.set(key, { a, b, cosine: cosineOf(vectors[a] as Vector, vectors[b] as Vector, spread) });
    }
    for (const other of met) scores[other] = 0;
  }
  return { pairs: [...pairs.values()].sort((x, y) => y.cosine - x.cosine || x.a - y.a || x.b - y.b), rarity };
}

function vectorsOf(texts: Iterable<Counts>) {
  const numbers = new Map<number, number>();
  const frequencies: number[] = [];
  const counted = Array.from(texts, (counts) => {
    const terms = [...counts.keys()].map((term) => {
      const number = numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
      frequencies[number] = (frequencies[number] ?? 0) + 1;
      return number;
    });
    return { terms, counts: [...counts.values()] };
  });
  const rarityAt = (frequency = 1): number => Math.log((counted.length + ASSUMED_TEXTS) / Math.max(2, frequency));
  const rarities = frequencies.map((frequency) => rarityAt(frequency));
  const vectors = counted.map(({ terms, counts }) => {
    const weights = terms.map((term, at) => (1 + Math.log(counts[at] as number)) * (rarities[term] as number));
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    const order = terms.map((_, at) => at).sort((x, y) => (weights[y] as number) - (weights[x] as number));
    return {
      terms: new Uint32Array(order.map((at) => terms[at] as number)),
      weights: new Float32Array(order.map((at) => (weights[at] as number) / length)),
    };
  });
  return { vectors, frequencies, rarity: (term: number) => rarityAt(frequencies[numbers.get(term) ?? -1]) };
}

/** `spread` is all zeros before and after. */
function cosineOf(first: Vector, second: Vector, spread: Float32Array): number {
  for (let at = 0; at < first.terms.length; at++) spread[first.terms[at] as number] = first.weights[at] as number;
  let cosine = 0;
  for (let at = 0; at < second.terms.length; at++)
    cosine += (spread[second.terms[at] as number] as number) * (second.weights[at] as number);
  for (let at = 0; at < first.terms.length; at++) spread[first.terms[at] as number] = 0;
  return cosine;
}
