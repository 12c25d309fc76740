import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import type { Selection } from "../catalog/select.ts";
import { EngramError } from "../errors.ts";
import type { Workspace } from "../store/workspace.ts";
import { counted } from "../text/printable.ts";
import type { Embedder } from "./embedder.ts";
import { sectionsOf } from "./sections.ts";
import { vectorCacheOf } from "./vector-cache.ts";
import { type EntryVectors, quantise } from "./vectors.ts";

/** An interrupt loses no more work than this. */
const SAVE_EVERY_MS = 5000;
/** A host gives up on a tool that takes long, and shows its user no progress. */
const AGENT_PATIENCE_MS = 10_000;

/** The vectors of the selected entries, by row. Those that the cache lacks are embedded first. */
export async function vectorsOf(
  workspace: Workspace,
  catalog: Catalog,
  { mask }: Pick<Selection, "mask">,
  embedder: Embedder,
): Promise<(EntryVectors | undefined)[]> {
  const keys = catalog.column("textHash");
  const vectors = new Array<EntryVectors | undefined>(catalog.rows);
  const started = workspace.now();
  for (const store of new Set(catalog.parts.map((part) => part.store))) {
    const cache = vectorCacheOf(store, workspace.home, embedder.fingerprint);
    const rows = catalog.parts
      .filter((part) => part.store === store)
      .flatMap(({ live, first }) => rowsWhere(live, 1).map((file) => first + file));
    const lookUp = (row: number): boolean => {
      vectors[row] = cache.entries.get(keys[row] as number);
      return vectors[row] !== undefined;
    };
    const uncached = rows.filter((row) => mask[row] && !lookUp(row));
    if (uncached.length > 0) cache.load();
    const missing = uncached.filter((row) => !lookUp(row));
    if (missing.length === 0) continue;

    const inUse = new Set(rows.map((row) => keys[row] as number));
    let savedAt = workspace.now();
    try {
      for (const [done, row] of missing.entries()) {
        if (workspace.agent && workspace.now() - started > AGENT_PATIENCE_MS) {
          throw new EngramError("refused", `${counted(missing.length - done, "entry", "entries")} still to embed`);
        }
        workspace.onProgress?.(done, missing.length, "Embedding");
        if (lookUp(row)) continue;
        const sections: Float32Array[] = [];
        for (const text of sectionsOf(catalog.entry(row))) sections.push(await embedder.embed(text));
        vectors[row] = quantise(sections);
        cache.add(keys[row] as number, vectors[row]);
        if (workspace.now() - savedAt < SAVE_EVERY_MS) continue;
        cache.save(inUse);
        savedAt = workspace.now();
      }
    } finally {
      cache.save(inUse);
      workspace.onProgress?.(missing.length, missing.length, "Embedding");
    }
  }
  return vectors;
}
