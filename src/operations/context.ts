import * as z from "zod/mini";
import { withMarks } from "../anchors/entries.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { readWarnings } from "../catalog/problems.ts";
import type { Selection } from "../catalog/select.ts";
import { withBodies } from "../context/bodies.ts";
import { deliverable } from "../context/deliverable.ts";
import type { Budget, Delivery } from "../context/delivery.ts";
import { digest } from "../context/digest.ts";
import { FRAME_BYTES, frame, inert } from "../context/frame.ts";
import { withNeighbours } from "../context/neighbours.ts";
import { sectionsOf } from "../context/sections.ts";
import { meaningsOf } from "../search/meaning.ts";
import { operandsOf, parseQuery, proseOf } from "../search/query.ts";
import { Ranking } from "../search/rank.ts";
import { matchedWords } from "../search/snippet.ts";
import { projectPath } from "../store/project-path.ts";
import { storesToRead } from "../store/stores.ts";
import { asOfInput, asOfSchema, momentOf, workspaceAsOf } from "./as-of.ts";
import { defineOperation } from "./operation.ts";
import { atLeast, briefOf, briefSchema, described, readScope } from "./shapes.ts";

export const DIGEST_BYTES = 8000;
/** Ids and dates cost more tokens than prose does, so this is below the usual four. */
const BYTES_PER_TOKEN = 3;
export const LEAST_TOKENS = 100;
const QUERY_ENTRIES = 10;

/** What an agent should know: a bounded digest, or the bodies of the entries that match a query. */
export const context = defineOperation({
  input: () =>
    z.strictObject({
      query: described(z.string(), "Give the bodies of the entries that match."),
      path: described(z.string(), "Favour entries that apply to this file or folder."),
      full: described(z.boolean(), "Give every body. Unbounded unless there is a query or a token budget."),
      tokens: atLeast(LEAST_TOKENS),
      limit: atLeast(1),
      scope: readScope(),
      loadedBy: described(z.string(), "A host: leave out what it loads from instruction files."),
      asOf: asOfInput(),
    }),
  output: () =>
    z.object({
      text: z.string(),
      results: z.array(briefSchema()),
      omitted: z.int(),
      withheld: z.int(),
      asOf: asOfSchema(),
    }),
  async run(given, { query = "", path = ".", full, tokens, limit, scope, asOf, loadedBy }) {
    const workspace = await workspaceAsOf(given, { asOf, scope });
    const parsed = parseQuery(query);
    const hasQuery = operandsOf(parsed).length > 0;
    const bytes = tokens ? tokens * BYTES_PER_TOKEN : full && !query ? Number.POSITIVE_INFINITY : DIGEST_BYTES;
    // Whoever runs it, the text is for an agent.
    return readCatalog({ ...workspace, agent: true }, storesToRead(workspace, scope), async (catalog) => {
      const active = await deliverable(workspace, catalog, loadedBy);
      const meanings = await meaningsOf(workspace, catalog, active, proseOf(query, parsed));
      const warnings = [...readWarnings(catalog, active), ...meanings.warnings];
      if (workspace.past) warnings.push(`This is memory as of ${workspace.past.asOf.time}, not today's.`);
      const lead = warnings.map((warning) => `Warning: ${inert(warning)}\n`).join("");
      const entries = limit ?? (hasQuery ? QUERY_ENTRIES : Number.POSITIVE_INFINITY);
      const budget = { entries, bytes: bytes - FRAME_BYTES - Buffer.byteLength(lead) };
      const here = projectPath(workspace, path);
      const ranking = hasQuery && new Ranking(catalog, active, parsed, { closeness: meanings.closeness.get(query) });
      const delivery = await withMarks(workspace, catalog, (marks) =>
        ranking
          ? withNeighbours(catalog, active, matching(catalog, ranking, { ...budget, marks }), {
              ...budget,
              marks,
              entries: limit ?? Number.POSITIVE_INFINITY,
            })
          : (full ? everything : digest)(catalog, active, here, { ...budget, marks }),
      );
      const isEmpty = delivery.rows.length + delivery.omitted === 0;
      const text = isEmpty
        ? `${hasQuery ? "No entry matches that query." : "There are no active entries."}\n`
        : frame(delivery.text);
      return {
        text: lead + text,
        results: delivery.rows.map((row) => briefOf(catalog, row, delivery.marks)),
        omitted: delivery.omitted,
        withheld: active.withheld,
        ...momentOf(workspace),
      };
    });
  },
});

function matching(catalog: Catalog, ranking: Ranking, budget: Budget): Delivery {
  return withBodies(catalog, ranking.best(budget.entries), ranking.matches.length, budget, matchedWords(ranking));
}

function everything(catalog: Catalog, entries: Selection, path: string | undefined, budget: Budget): Delivery {
  const ordered = sectionsOf(catalog, entries, path).flatMap((section) => section.best(budget.entries));
  return withBodies(catalog, ordered, entries.size, budget);
}
