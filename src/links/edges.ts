import type { Catalog } from "../catalog/catalog.ts";
import { addTo, compareText } from "../text/lists.ts";
import { Resolver } from "./resolver.ts";

export const LINK_KINDS = ["related", "wikilink", "supersedes", "anchor"] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/** A link as an entry gives it. */
export interface WrittenLink {
  from: number;
  target: string;
  kind: LinkKind;
}

export interface Edge {
  from: number;
  to: number;
  kind: LinkKind;
}

/** Each entry on a much-anchored file is joined to this many of the others, which keeps the graph linear in size. */
const ANCHOR_REACH = 4;

export function writtenLinks(catalog: Catalog): WrittenLink[] {
  const links: WrittenLink[] = [];
  for (const [from, ids] of catalog.facet("related"))
    for (const target of ids) links.push({ from, target, kind: "related" });
  for (const [from, targets] of catalog.facet("wikilinks"))
    for (const target of targets) links.push({ from, target, kind: "wikilink" });
  for (const [from, target] of catalog.facet("supersedes")) links.push({ from, target, kind: "supersedes" });
  return links;
}

/** The links that lead to exactly one other entry, and the pairs of entries that are anchored in one file. */
export function edgesOf(catalog: Catalog, links = writtenLinks(catalog)): Edge[] {
  const resolver = new Resolver(catalog);
  const written = links.flatMap(({ from, target, kind }) => {
    const [to, rival] = resolver.resolve(from, target);
    return to === undefined || to === from || rival !== undefined ? [] : { from, to, kind };
  });
  return [...written, ...anchorEdges(catalog)];
}

function anchorEdges(catalog: Catalog): Edge[] {
  const byPath = new Map<string, { row: number; order: string }[]>();
  for (const [row, anchors] of catalog.facet("anchors")) {
    for (const { path, symbol = "" } of anchors) {
      addTo(byPath, `${catalog.store(row).scope}\0${path}`, { row, order: `${symbol}\0${catalog.name(row)}` });
    }
  }
  return [...byPath.values()].flatMap((users) => {
    const rows = [...new Set(users.sort((a, b) => compareText(a.order, b.order)).map(({ row }) => row))];
    return rows.flatMap((from, at) =>
      rows.slice(at + 1, at + 1 + ANCHOR_REACH).map((to): Edge => ({ from, to, kind: "anchor" })),
    );
  });
}
