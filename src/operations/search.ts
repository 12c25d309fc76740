import * as z from "zod/mini";
import { marksOf } from "../anchors/entries.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { shortId } from "../catalog/ids.ts";
import { newestRows } from "../catalog/order.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { TYPES } from "../entry/fields.ts";
import { meaningsOf } from "../search/meaning.ts";
import { operandsOf, parseQuery, proseOf } from "../search/query.ts";
import { COMPONENTS, Ranking } from "../search/rank.ts";
import { matchedWords, snippetOf } from "../search/snippet.ts";
import { storesToRead } from "../store/stores.ts";
import { asOfInput, asOfSchema, momentOf, workspaceAsOf } from "./as-of.ts";
import { defineOperation } from "./operation.ts";
import {
  atLeast,
  briefOf,
  briefSchema,
  described,
  lookupScope,
  pageOf,
  pageSchema,
  withheldMark,
  withheldSchema,
} from "./shapes.ts";

function resultSchema() {
  const contribution = z.object({
    field: z.string(),
    token: z.nullable(z.string()),
    score: z.number(),
    component: z.enum(COMPONENTS),
    similarity: z.optional(z.number()),
  });
  return z.extend(briefSchema(), {
    withheld: withheldSchema(),
    score: z.number(),
    explanation: z.optional(z.object({ mode: z.enum(["relevance", "recency"]), contributions: z.array(contribution) })),
    shortId: z.optional(z.string()),
    snippet: z.optional(z.string()),
  });
}

/** Entries by relevance to a query, ranked across the scopes together. A query with no words lists the newest. */
export const search = defineOperation({
  input: () =>
    z.strictObject({
      query: z.string().check(z.describe('Words, "a phrase", prefix*, tag: title: type: body:, AND, OR.')),
      scope: lookupScope(),
      asOf: asOfInput(),
      type: z.optional(z.enum(TYPES)),
      tags: described(z.array(z.string()), "An entry must have all of them."),
      all: described(z.boolean(), "Include inactive entries."),
      explain: described(z.boolean(), "Include the parts of each score."),
      preview: described(z.boolean(), "Include each entry's short id and a matching passage."),
      limit: atLeast(1),
      offset: atLeast(0),
    }),
  output: () => z.extend(pageSchema(resultSchema()), { query: z.string(), asOf: asOfSchema() }),
  async run(given, input) {
    const workspace = await workspaceAsOf(given, input);
    const query = parseQuery(input.query);
    return readCatalog(workspace, storesToRead(workspace, input.scope), async (catalog) => {
      const { type, tags, all, offset = 0, limit } = input;
      const entries = select(catalog, { type, tags, state: all ? "any" : "active" });
      const meanings = await meaningsOf(workspace, catalog, entries, proseOf(input.query, query));
      const closeness = meanings.closeness.get(input.query);
      const ranking =
        operandsOf(query).length > 0
          ? new Ranking(catalog, entries, query, { alwaysPinned: true, closeness })
          : undefined;
      const count = limit && offset + limit;
      const page = (ranking?.best(count) ?? newestRows(catalog, entries.rows(), count)).slice(offset);
      const mode = ranking ? ("relevance" as const) : ("recency" as const);
      const explanations = input.explain ? ranking?.explain(page) : undefined;
      const matched = ranking && input.preview ? matchedWords(ranking) : [];
      const marks = await marksOf(workspace, catalog, page);
      const results = page.map((row) => {
        const brief = briefOf(catalog, row, marks);
        return {
          ...brief,
          ...withheldMark(catalog, row),
          score: ranking?.scores[row] ?? 0,
          ...(input.explain && { explanation: { mode, contributions: explanations?.get(row) ?? [] } }),
          ...(input.preview && {
            shortId: shortId(catalog, row, brief.id),
            snippet: snippetOf(catalog.body(row), matched) ?? catalog.summary(row).gist,
          }),
        };
      });
      return {
        query: input.query,
        ...momentOf(workspace),
        ...pageOf(results, ranking?.matches.length ?? entries.size, input, [
          ...readWarnings(catalog, entries),
          ...meanings.warnings,
        ]),
      };
    });
  },
});
