import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { findRow, notFound, shortId } from "../catalog/ids.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { edgesOf, LINK_KINDS } from "../links/edges.ts";
import { distancesFrom, endsOf, type LinkGraph, linkGraph } from "../links/graph.ts";
import { edgesAround } from "../links/near.ts";
import { type Topic, topicsOf } from "../links/topics.ts";
import { storesToRead } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { atLeast, briefOf, briefSchema, described, writeScope } from "./shapes.ts";

/** The link graph of one store, or the part of it around one entry. */
export const links = defineOperation({
  input: z.strictObject({
    id: described(z.string(), "Give only this entry's neighbourhood."),
    depth: atLeast(1),
    all: described(z.boolean(), "Include inactive entries, as a neighbourhood always does."),
    scope: writeScope(),
  }),
  output: () =>
    z.object({
      nodes: z.array(
        z.extend(briefSchema(), {
          shortId: z.string(),
          topic: z.nullable(z.int()).check(z.describe("A position in topics, which only the whole graph has.")),
          degree: z.int(),
          distance: described(z.int(), "Links away from the entry that was named."),
        }),
      ),
      edges: z.array(z.object({ source: z.string(), target: z.string(), kind: z.enum(LINK_KINDS) })),
      topics: z.array(z.object({ label: z.string(), size: z.int() })),
      warnings: z.array(z.string()),
    }),
  async run(workspace, { id, depth = 1, all = false, scope }) {
    for (const store of storesToRead(workspace, scope ?? (id === undefined ? undefined : "all"))) {
      const drawn = await readCatalog(workspace, [store], (catalog) => {
        const start = id === undefined ? undefined : findRow(catalog, id);
        if (start !== undefined) return drawAround(catalog, start, depth);
        return id === undefined ? drawWhole(catalog, all) : undefined;
      });
      if (drawn) return drawn;
    }
    throw notFound(id ?? "");
  },
});

export type Drawing = ReturnType<typeof draw>;

function drawWhole(catalog: Catalog, all: boolean): Drawing {
  const edges = edgesOf(catalog);
  const current = linkGraph(catalog, select(catalog).rows(), edges);
  const shown = all ? linkGraph(catalog, select(catalog, { state: "any" }).rows(), edges) : current;
  return draw(catalog, shown, topicsOf(catalog, current));
}

/** Topics are left out, as finding them takes the whole graph. */
function drawAround(catalog: Catalog, start: number, depth: number): Drawing {
  const edges = depth > 1 ? edgesOf(catalog) : edgesAround(catalog, endsOf(edgesAround(catalog, [start])));
  const visible = endsOf(edges).filter((row) => row !== start && !catalog.hides(row));
  const around = linkGraph(catalog, [start, ...visible], edges);
  return draw(catalog, around, [], distancesFrom(around, start, depth));
}

function draw(catalog: Catalog, { graph, rows, edges }: LinkGraph, topics: Topic[], distances?: Map<number, number>) {
  const shown = new Set(distances?.keys() ?? rows);
  const topicOf = new Map(topics.flatMap((topic, number) => topic.rows.map((row) => [row, number])));
  const idOf = (row: number): string => catalog.ids()[row] as string;
  return {
    nodes: [...shown].map((row) => ({
      ...briefOf(catalog, row),
      shortId: shortId(catalog, row, idOf(row)),
      topic: topicOf.get(row) ?? null,
      degree: graph.degree(row),
      ...(distances && { distance: distances.get(row) }),
    })),
    edges: edges
      .filter(({ from, to }) => shown.has(from) && shown.has(to))
      .map(({ from, to, kind }) => ({ source: idOf(from), target: idOf(to), kind })),
    topics: topics.map(({ label, rows: members }) => ({ label, size: members.length })),
    warnings: readWarnings(catalog, select(catalog)),
  };
}
