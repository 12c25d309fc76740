import type { Catalog } from "../catalog/catalog.ts";
import { CacheDamaged } from "../catalog/pieces.ts";
import type { Selection } from "../catalog/select.ts";
import { ConfigError, readConfig } from "../store/config.ts";
import type { Workspace } from "../store/workspace.ts";
import { vectorsOf } from "./embed-entries.ts";
import { type Embedder, loadEmbedder, reasonOf } from "./embedder.ts";
import { similarity } from "./vectors.ts";

/** For each text that the model can read, how close each row is to it. */
export async function closenessTo(workspace: Workspace, catalog: Catalog, entries: Selection, texts: string[]) {
  const closeness = new Map<string, Float32Array>();
  const legible = texts.filter(isLatin);
  if (legible.length === 0) return { closeness, warnings: [] };
  const warnings = await withModel(workspace, async (embedder) => {
    const vectors = await vectorsOf(workspace, catalog, entries, embedder);
    for (const text of legible) {
      const query = await embedder.embed(text);
      const byRow = new Float32Array(catalog.rows);
      vectors.forEach((entry, row) => {
        if (entry) byRow[row] = Math.max(0, similarity(query, entry));
      });
      closeness.set(text, byRow);
    }
  });
  if (warnings.length > 0) closeness.clear();
  return { closeness, warnings };
}

/** Runs `use` if the setting is on. A model that is missing or fails gives a warning, never an error. */
export async function withModel({ home }: Workspace, use: (embedder: Embedder) => Promise<void>): Promise<string[]> {
  try {
    if (readConfig(home, "personal").semantic) await use(await loadEmbedder(home));
    return [];
  } catch (error) {
    if (error instanceof CacheDamaged) throw error;
    const hint = error instanceof ConfigError ? error.hint : "Run `engram install semantic`.";
    return [`Matched by keywords only: ${reasonOf(error)}. ${hint}`];
  }
}

/** To a model trained on English, all text in another script means about the same. */
export function isLatin(text: string): boolean {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  return count(/\p{Script=Latin}/gu) > count(/\p{L}/gu) / 2;
}
