import type { Catalog } from "../catalog/catalog.ts";
import { SHORT_ID_LENGTH } from "../catalog/layout.ts";
import { fileKey, nameKey } from "../text/wikilinks.ts";
import { type Edge, edgesOf, writtenLinks } from "./edges.ts";

/** The edges that touch a few entries. It resolves only the links that could, and builds no graph. */
export function edgesAround(catalog: Catalog, rows: number[]): Edge[] {
  const links = writtenLinks(catalog);
  const own = new Set(rows);
  const names = (links.length > 0 ? rows : []).flatMap((row) => {
    const { id, title, aliases = [] } = catalog.summary(row);
    return [id.slice(-SHORT_ID_LENGTH), fileKey(catalog.name(row)), ...[title, ...aliases].map(nameKey)];
  });
  const mayName = (target: string): boolean => names.some((name) => target.includes(name));
  const likely = links.filter(
    ({ from, target, kind }) => own.has(from) || mayName(kind === "wikilink" ? nameKey(target) : target),
  );
  return edgesOf(catalog, likely).filter(({ from, to }) => own.has(from) || own.has(to));
}
