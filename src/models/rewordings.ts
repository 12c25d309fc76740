import type { Catalog } from "../catalog/catalog.ts";
import type { Workspace } from "../store/workspace.ts";
import { isLatin, withModel } from "./closeness.ts";
import { vectorsOf } from "./embed-entries.ts";
import { type EntryVectors, wholeVector } from "./vectors.ts";

export interface Rewording {
  /** In the order in which they were given. */
  rows: [number, number];
  similarity: number;
}

const LEAST_SIMILARITY = 0.9;
/** Vectors that close differ in about 9 of their first 64 signs, and unrelated ones in about 30. */
const MOST_DIFFERING_SIGNS = 20;

/**
 * The pairs among `rows` that mean nearly the same, closest first; none with search by meaning off.
 * A statement and its opposite are this close too, so the caller must still look for a conflict.
 */
export async function rewordings(
  workspace: Workspace,
  catalog: Catalog,
  rows: number[],
): Promise<{ pairs: Rewording[]; warnings: string[] }> {
  const pairs: Rewording[] = [];
  const warnings = await withModel(workspace, async (embedder) => {
    const legible = rows.filter((row) => isLatin(`${catalog.summary(row).title} ${catalog.summary(row).gist}`));
    const mask = new Uint8Array(catalog.rows);
    for (const row of legible) mask[row] = 1;
    const vectors = await vectorsOf(workspace, catalog, { mask }, embedder);
    const wholes = legible.map((row) => wholeVector(vectors[row] as EntryVectors));
    const [low, high] = [0, 32].map((start) => Int32Array.from(wholes, (whole) => signs(whole, start))) as [
      Int32Array,
      Int32Array,
    ];
    for (const [a, first] of wholes.entries()) {
      for (let b = a + 1; b < wholes.length; b++) {
        const differing =
          countBits((low[a] as number) ^ (low[b] as number)) + countBits((high[a] as number) ^ (high[b] as number));
        if (differing > MOST_DIFFERING_SIGNS) continue;
        const similarity = dot(first, wholes[b] as Float32Array);
        if (similarity >= LEAST_SIMILARITY)
          pairs.push({ rows: [legible[a] as number, legible[b] as number], similarity });
      }
    }
  });
  return { pairs: pairs.sort((x, y) => y.similarity - x.similarity), warnings };
}

function signs(vector: Float32Array, start: number): number {
  return vector.subarray(start, start + 32).reduce((bits, value) => (bits << 1) | Number(value > 0), 0);
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
