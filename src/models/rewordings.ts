import type { Catalog } from "../catalog/catalog.ts";
import type { Workspace } from "../store/workspace.ts";
import { closePairs } from "./close-pairs.ts";
import { isLatin, withModel } from "./closeness.ts";
import { vectorsOf } from "./embed-entries.ts";
import { type EntryVectors, wholeVector } from "./vectors.ts";

/** Two places in the rows that were given, in order. */
export type Rewording = [number, number];

const LEAST_SIMILARITY = 0.9;

/**
 * The pairs among `rows` that mean nearly the same, closest first; none with search by meaning off.
 * A statement and its opposite are this close too, so the caller must still look for a conflict.
 */
export async function rewordings(
  workspace: Workspace,
  catalog: Catalog,
  rows: number[],
): Promise<{ pairs: Rewording[]; warnings: string[] }> {
  let pairs: Rewording[] = [];
  const warnings = await withModel(workspace, async (embedder) => {
    const legible = [...rows.entries()].filter(([, row]) => {
      const { title, gist } = catalog.summary(row);
      return isLatin(`${title} ${gist}`);
    });
    const mask = new Uint8Array(catalog.rows);
    for (const [, row] of legible) mask[row] = 1;
    const vectors = await vectorsOf(workspace, catalog, { mask }, embedder);
    const wholes = legible.map(([, row]) => wholeVector(vectors[row] as EntryVectors));
    pairs = closePairs(wholes, LEAST_SIMILARITY).map(({ a, b }) => [legible[a]?.[0], legible[b]?.[0]] as Rewording);
  });
  return { pairs, warnings };
}
