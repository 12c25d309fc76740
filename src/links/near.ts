import type { Catalog } from "../catalog/catalog.ts";
import { SHORT_ID_LENGTH } from "../catalog/layout.ts";
import { fileKey, nameKey } from "../text/wikilinks.ts";
import { type Edge, edgesOf, type WrittenLink, writtenLinks } from "./edges.ts";

/** Around more entries than this, sifting the links takes longer than resolving them all. */
const MOST_SIFTED_FOR = 30;

/** The edges that touch some entries. It resolves only the links that could, and builds no graph. */
export function edgesAround(catalog: Catalog, rows: number[]): Edge[] {
  const links = writtenLinks(catalog);
  const own = new Set(rows);
  const likely = links.length === 0 || rows.length > MOST_SIFTED_FOR ? links : links.filter(mayTouch(catalog, own));
  return edgesOf(catalog, likely).filter(({ from, to }) => own.has(from) || own.has(to));
}

function mayTouch(catalog: Catalog, rows: Set<number>): (link: WrittenLink) => boolean {
  const names = [...rows].flatMap((row) => {
    const { id, title, aliases = [] } = catalog.summary(row);
    return [id.slice(-SHORT_ID_LENGTH), fileKey(catalog.name(row)), ...[title, ...aliases].map(nameKey)];
  });
  return ({ from, target }) => {
    const key = nameKey(target);
    return rows.has(from) || names.some((name) => key.includes(name));
  };
}
