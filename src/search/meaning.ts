import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { Selection } from "../catalog/select.ts";
import { unlessFailing } from "../errors.ts";
import type { Workspace } from "../store/workspace.ts";

export interface Meanings {
  /** For each text that the model judged, how close each row is to it, from 0 to 1. */
  closeness: Map<string, Float32Array>;
  warnings: string[];
}

/** How close the entries are to each text. Empty with search by meaning off, and then no model code is loaded. */
export async function meaningsOf(
  workspace: Workspace,
  catalog: Catalog,
  entries: Selection,
  texts: string[],
): Promise<Meanings> {
  // The vectors of a past commit would crowd today's out of the cache.
  const isWanted = texts.length > 0 && entries.size > 0 && !workspace.keywordsOnly && !workspace.past;
  if (!isWanted || !mentionsSetting(workspace.home)) return { closeness: new Map(), warnings: [] };
  return (await import("../models/closeness.ts")).closenessTo(workspace, catalog, entries, texts);
}

/** Spares other searches the config parser. Without its zero bytes, UTF-16 reads as the same letters. */
function mentionsSetting(home: string): boolean {
  const path = join(home, "config.json");
  const text = existsSync(path) ? unlessFailing(() => readFileSync(path, "latin1")) : undefined;
  return text !== undefined && /semantic/i.test(text.replaceAll("\0", ""));
}
