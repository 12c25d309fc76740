import { UndirectedGraph } from "graphology";
import type { Catalog } from "../catalog/catalog.ts";
import { compareText } from "../text/lists.ts";
import { type Edge, edgesOf } from "./edges.ts";

export interface LinkGraph {
  /** Its nodes are rows, added in the order of their files' names, so no result depends on the cache. */
  graph: UndirectedGraph;
  rows: number[];
  /** Each kind and direction of link, where the graph has one edge for a pair. */
  edges: Edge[];
}

export function inNameOrder(catalog: Catalog, rows: number[]): number[] {
  return rows.toSorted((a, b) => catalog.compareNames(a, b));
}

/** The graph among some entries of one store. */
export function linkGraph(catalog: Catalog, among: number[], links = edgesOf(catalog)): LinkGraph {
  const rows = inNameOrder(catalog, among);
  const places = new Map(rows.map((row, place) => [row, place]));
  const place = (row: number): number => places.get(row) as number;
  const distinct = new Map(links.map((edge) => [`${edge.from} ${edge.to} ${edge.kind}`, edge]));
  const edges = [...distinct.values()]
    .filter(({ from, to }) => places.has(from) && places.has(to))
    .sort((a, b) => place(a.from) - place(b.from) || place(a.to) - place(b.to) || compareText(a.kind, b.kind));
  const graph = new UndirectedGraph();
  for (const row of rows) graph.addNode(row);
  for (const { from, to } of edges) graph.mergeEdge(from, to);
  return { graph, rows, edges };
}

/** The rows that these edges join. */
export function endsOf(edges: Edge[]): number[] {
  return [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
}

/** The rows within `depth` links of `start`, either way, with their distances. */
export function distancesFrom({ graph }: LinkGraph, start: number, depth: number): Map<number, number> {
  const distances = new Map([[start, 0]]);
  for (const [row, distance] of distances) {
    if (distance === depth) break;
    for (const other of graph.neighbors(row).map(Number)) if (!distances.has(other)) distances.set(other, distance + 1);
  }
  return distances;
}
