import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { findRow, notFound, shortId } from "../catalog/ids.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { type Edge, LINK_KINDS } from "../links/edges.ts";
import { distancesFrom, linkGraph } from "../links/graph.ts";
import { topicsOf } from "../links/topics.ts";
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
          topic: z.nullable(z.int()).check(z.describe("A position in topics.")),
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
        return id !== undefined && start === undefined ? undefined : draw(catalog, start, depth, all);
      });
      if (drawn) return drawn;
    }
    throw notFound(id ?? "");
  },
});

export type Drawing = ReturnType<typeof draw>;

function draw(catalog: Catalog, start: number | undefined, depth: number, all: boolean) {
  const active = select(catalog);
  const current = linkGraph(catalog, active.rows());
  const whole = all || start !== undefined ? linkGraph(catalog, select(catalog, { state: "any" }).rows()) : current;
  const distances = start === undefined ? undefined : distancesFrom(whole, start, depth);
  const rows = distances ? [...distances.keys()] : whole.rows;
  const shown = new Set(rows);
  const topics = topicsOf(catalog, current).filter((topic) => topic.rows.some((row) => shown.has(row)));
  const topicOf = new Map(topics.flatMap((topic, number) => topic.rows.map((row) => [row, number])));
  return {
    nodes: rows.map((row) => ({
      ...briefOf(catalog, row),
      shortId: shortId(catalog, row, catalog.ids()[row] as string),
      topic: topicOf.get(row) ?? null,
      degree: whole.graph.degree(row),
      ...(distances && { distance: distances.get(row) }),
    })),
    edges: whole.edges
      .filter(({ from, to }) => shown.has(from) && shown.has(to))
      .map((edge) => edgeById(catalog, edge)),
    topics: topics.map(({ label, rows: members }) => ({ label, size: members.length })),
    warnings: readWarnings(catalog, active),
  };
}

export function edgeById(catalog: Catalog, { from, to, kind }: Edge) {
  return { source: catalog.ids()[from] as string, target: catalog.ids()[to] as string, kind };
}
