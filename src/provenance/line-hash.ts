// biome-ignore format: a table
const PRIMES = [
  2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79,
  83, 89, 97, 101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193,
  197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257, 263, 269, 271, 277, 281, 283, 293, 307, 311,
];
const fractionBits = (root: number): number => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));

/**
 * SHA-256 (FIPS 180-4) of a new receipt. Loading node:crypto would be a quarter of the time that a blocking hook adds
 * to Node's start. Verification does use it, and so checks this too.
 */
export function lineHash(line: string): string {
  const length = Buffer.byteLength(line);
  const padded = Buffer.alloc(Math.ceil((length + 9) / 64) * 64);
  padded.write(line);
  padded[length] = 0x80;
  padded.writeUIntBE(length * 8, padded.length - 6, 6);
  const words = new Int32Array(64);
  let state = INITIAL;
  for (let block = 0; block < padded.length; block += 64) {
    let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
    for (let at = 0; at < 64; at++) {
      words[at] = at < 16 ? padded.readInt32BE(block + at * 4) : scheduled(words, at);
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + (ROUNDS[at] as number) + (words[at] as number);
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + majority) | 0;
    }
    state = [a, b, c, d, e, f, g, h].map((word, at) => (word + (state[at] as number)) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

function scheduled(words: Int32Array, at: number): number {
  const far = words[at - 15] as number;
  const near = words[at - 2] as number;
  const mixed = (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
  return mixed + (words[at - 16] as number) + (words[at - 7] as number);
}

function turn(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}
