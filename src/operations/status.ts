import pagerank from "graphology-metrics/centrality/pagerank.js";
import * as z from "zod/mini";
import { marksOf } from "../anchors/entries.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { STATES } from "../catalog/layout.ts";
import { bestRows } from "../catalog/order.ts";
import { readWarnings } from "../catalog/problems.ts";
import { type Selection, select } from "../catalog/select.ts";
import { curationDue } from "../curate/due.ts";
import { DAY_MS } from "../entry/dates.ts";
import { SCOPES, TYPES } from "../entry/fields.ts";
import { edgesOf } from "../links/edges.ts";
import { endsOf, linkGraph } from "../links/graph.ts";
import { listEntryFiles } from "../store/listing.ts";
import { defaultScope, storeOf } from "../store/stores.ts";
import { countUncommitted } from "../store/uncommitted.ts";
import { lastDeliveries } from "../store/usage.ts";
import { context, DIGEST_BYTES } from "./context.ts";
import { named } from "./curation/named.ts";
import { defineOperation } from "./operation.ts";
import { writeScope } from "./shapes.ts";

const ENTRIES_NAMED = 5;
const LATELY_DAYS = 7;

/** One store at a glance. */
export const status = defineOperation({
  input: z.strictObject({ scope: writeScope() }),
  output() {
    const named = z.object({ id: z.string(), shortId: z.string(), title: z.string() });
    return z.object({
      scope: z.enum(SCOPES),
      states: z.record(z.enum(STATES), z.int()),
      types: z.record(z.enum(TYPES), z.int()).check(z.describe("Of the active entries.")),
      due: z.int().check(z.describe("Active entries past their reviewAfter.")),
      stale: z.int().check(z.describe("Active entries whose anchored code has changed.")),
      openTasks: z.int(),
      uncommitted: z.int(),
      inbox: z.int().check(z.describe("Proposals that wait for review.")),
      hubs: z.array(z.extend(named, { links: z.int() })),
      orphans: z.int(),
      digest: z.object({ bytes: z.int(), budget: z.int(), shown: z.int(), omitted: z.int() }),
      delivered: z.object({ days: z.int(), entries: z.int(), latest: z.array(named) }),
      curation: z.object({ due: z.boolean(), reason: z.optional(z.string()), last: z.optional(z.iso.datetime()) }),
      warnings: z.array(z.string()),
    });
  },
  async run(given, { scope = defaultScope(given) }) {
    const workspace = { ...given, listings: new Map() };
    const uncommitted = scope === "project" ? countUncommitted(workspace) : 0;
    const { text, results, omitted } = await context(workspace, { scope });
    return readCatalog(workspace, [storeOf(workspace, scope)], async (catalog) => {
      const active = select(catalog);
      const curation = curationDue(workspace, catalog, scope);
      return {
        scope,
        states: tally(STATES, (state) => select(catalog, { state }).size),
        types: tally(TYPES, (type) => select(catalog, { type }).size),
        due: catalog.facet("reviewAfter").filter(([row, date]) => active.mask[row] && Date.parse(date) <= catalog.now)
          .length,
        stale: (
          await marksOf(
            workspace,
            catalog,
            catalog.facet("anchors").flatMap(([row]) => (active.mask[row] ? row : [])),
          )
        ).size,
        openTasks: catalog.facet("task").filter(([row, { state }]) => active.mask[row] && state === "open").length,
        uncommitted: await uncommitted,
        inbox: workspace.projectOnly ? 0 : listEntryFiles(storeOf(workspace, "inbox").entries).names.length,
        ...hubsAndOrphans(catalog, active),
        digest: { bytes: Buffer.byteLength(text), budget: DIGEST_BYTES, shown: results.length, omitted },
        delivered: deliveredLately(catalog, active, lastDeliveries(workspace, scope)),
        curation: { due: curation.reason !== undefined, ...curation },
        warnings: readWarnings(catalog, active),
      };
    });
  },
});

export type Status = Awaited<ReturnType<typeof status>>;

function tally<Key extends string>(keys: readonly Key[], count: (key: Key) => number): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, count(key)])) as Record<Key, number>;
}

function hubsAndOrphans(catalog: Catalog, active: Selection) {
  const edges = edgesOf(catalog).filter(({ from, to }) => active.mask[from] && active.mask[to]);
  const { graph, rows } = linkGraph(catalog, endsOf(edges), edges);
  const joining = rows.filter((row) => graph.degree(row) > 1);
  // The library throws on an empty graph.
  const ranks = joining.length > 0 ? pagerank(graph) : {};
  const keys = new Float64Array(catalog.rows);
  for (const row of joining) keys[row] = ranks[row] ?? 0;
  return {
    hubs: bestRows(catalog, joining, keys, ENTRIES_NAMED).map((row) => ({
      ...named(catalog, row),
      links: graph.degree(row),
    })),
    orphans: active.size - rows.length,
  };
}

function deliveredLately(catalog: Catalog, active: Selection, deliveries: Map<string, number>) {
  const times = catalog.ids().map((id) => deliveries.get(id) ?? 0);
  const rows = active.rows().filter((row) => (times[row] as number) > catalog.now - LATELY_DAYS * DAY_MS);
  const latest = bestRows(catalog, rows, times, ENTRIES_NAMED).map((row) => named(catalog, row));
  return { days: LATELY_DAYS, entries: rows.length, latest };
}
