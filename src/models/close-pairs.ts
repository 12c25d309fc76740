/** Two vectors by their places in the input, `a` before `b`. */
export interface ClosePair {
  a: number;
  b: number;
  similarity: number;
}

const ORDERS = 24;
const SIGNS_APART = 16;
const REACH = 12;
const CANDIDATES = 6;
/** Vectors with a cosine of 0.9 differ in about 9 of 64 signs, and unrelated ones in about 30. */
const MOST_DIFFERING_SIGNS = 20;

/**
 * Each vector of length 1, paired with the few that have at least this cosine with it, in about linear time. The
 * vectors are sorted by the signs of their numbers, starting from several places, and meet only their neighbours in
 * those orders. Close vectors share most signs, so some order nearly always puts them together.
 */
export function closePairs(vectors: Float32Array[], least: number): ClosePair[] {
  const signsFrom = (start: number) => Uint32Array.from(vectors, (vector) => signs(vector, start));
  const [low, high] = [signsFrom(0), signsFrom(32)];
  const orders = Array.from({ length: ORDERS }, (_, turn) => orderBy(signsFrom(turn * SIGNS_APART)));
  const lastMet = new Int32Array(vectors.length).fill(-1);
  const pairs = new Map<number, ClosePair>();
  for (const [own, vector] of vectors.entries()) {
    const met: { other: number; differing: number }[] = [];
    lastMet[own] = own;
    for (const { sorted, places } of orders) {
      const place = places[own] as number;
      for (let at = Math.max(0, place - REACH); at <= place + REACH && at < sorted.length; at++) {
        const other = sorted[at] as number;
        if (lastMet[other] === own) continue;
        lastMet[other] = own;
        const differing = bitsApart(low, own, other) + bitsApart(high, own, other);
        if (differing <= MOST_DIFFERING_SIGNS) met.push({ other, differing });
      }
    }
    for (const { other } of met.sort((x, y) => x.differing - y.differing).slice(0, CANDIDATES)) {
      const [a, b] = [Math.min(own, other), Math.max(own, other)];
      const similarity = dot(vector, vectors[other] as Float32Array);
      if (similarity >= least) pairs.set(a * vectors.length + b, { a, b, similarity });
    }
  }
  return [...pairs.values()].sort((x, y) => y.similarity - x.similarity);
}

function orderBy(keys: Uint32Array): Record<"sorted" | "places", Uint32Array> {
  const sorted = keys.map((_, at) => at).sort((a, b) => (keys[a] as number) - (keys[b] as number));
  const places = new Uint32Array(keys.length);
  for (let place = 0; place < sorted.length; place++) places[sorted[place] as number] = place;
  return { sorted, places };
}

/** The signs of 32 numbers, going round at the end. */
function signs(vector: Float32Array, start: number): number {
  let bits = 0;
  for (let at = start; at < start + 32; at++) bits = (bits << 1) | Number((vector[at % vector.length] as number) > 0);
  return bits;
}

function bitsApart(words: Uint32Array, a: number, b: number): number {
  const bits = (words[a] as number) ^ (words[b] as number);
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
