import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import type { Catalog } from "../catalog/catalog.ts";
import { addTo, commonestFirst, countEach } from "../text/lists.ts";
import type { LinkGraph } from "./graph.ts";

export interface Topic {
  label: string;
  /** The best linked first. */
  rows: number[];
}

const LABEL_TAGS = 3;

/**
 * Louvain communities of two or more entries, largest first. Tags take part as nodes, since most entries have
 * tags long before they have links.
 */
export function topicsOf(catalog: Catalog, { graph, rows }: LinkGraph): Topic[] {
  const tags = new Map(rows.map((row) => [row, catalog.summary(row).tags.map((tag) => tag.toLowerCase())]));
  const joined = new UndirectedGraph();
  // Nodes are numbered by place: the library walks objects, whose integer keys have an order of their own.
  const places = new Map(rows.map((row, place) => [String(row), place]));
  for (const place of places.values()) joined.addNode(place);
  graph.forEachEdge((_edge, _attributes, from, to) => joined.addEdge(places.get(from), places.get(to), { weight: 1 }));
  for (const [place, own] of [...tags.values()].entries()) {
    for (const tag of own) joined.mergeEdge(place, `#${tag}`, { weight: 1 / own.length });
  }
  const communities = louvain(joined, { randomWalk: false });
  const members = new Map<number | undefined, number[]>();
  for (const [place, row] of rows.entries()) addTo(members, communities[place], row);
  return [...members.values()]
    .filter((group) => group.length > 1)
    .map((group) => group.sort((a, b) => graph.degree(b) - graph.degree(a)))
    .map((group) => ({
      rows: group,
      label: commonest(group.flatMap((row) => tags.get(row) ?? [])) || catalog.summary(group[0] as number).title,
    }))
    .sort((a, b) => b.rows.length - a.rows.length);
}

function commonest(tags: string[]): string {
  const ranked = commonestFirst(countEach(tags));
  const leading = ranked.filter(([, count]) => 3 * count >= (ranked[0]?.[1] ?? 0));
  return leading
    .slice(0, LABEL_TAGS)
    .map(([tag]) => tag)
    .join(", ");
}
