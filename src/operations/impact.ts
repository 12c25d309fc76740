import * as z from "zod/mini";
import { formatSpec } from "../anchors/anchor.ts";
import { marksOf } from "../anchors/entries.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { Describer } from "../context/delivery.ts";
import { impactText, rowsTiedTo } from "../context/impact.ts";
import { EngramError } from "../errors.ts";
import { storeOf } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { atLeast, briefOf, briefSchema, described } from "./shapes.ts";

export const IMPACT_LIMIT = 50;
export const MAX_DEPTH = 5;

function referencesSchema() {
  return z.array(
    z.object({
      path: z.string(),
      line: z.int(),
      symbol: described(z.string(), "The symbol that holds the call."),
      to: z.string().check(z.describe("What is imported or called.")),
      depth: z.int(),
      byNameOnly: described(z.literal(true), "Only the method's name matches."),
    }),
  );
}

/** Where a file or symbol is defined, what imports and calls it, and the entries that are tied to any of those. */
export const impact = defineOperation({
  input: z.strictObject({
    target: z.string().check(z.describe("A path, a symbol, or path#Symbol.")),
    depth: described(z.int().check(z.gte(1), z.lte(MAX_DEPTH)), "1 is direct importers and callers."),
    limit: atLeast(1),
  }),
  output: () =>
    z.object({
      text: z.string(),
      definitions: z.array(z.object({ path: z.string(), line: z.int(), symbol: z.optional(z.string()) })),
      importers: referencesSchema(),
      callers: referencesSchema(),
      results: z.array(briefSchema()),
      omitted: z.object({ definitions: z.int(), importers: z.int(), callers: z.int(), results: z.int() }),
      warnings: z.array(z.string()),
    }),
  async run(workspace, { target, depth, limit = IMPACT_LIMIT }) {
    const { project, repository, cwd } = workspace;
    if (!repository) throw new EngramError("refused", `${cwd} is not in a git repository.`, "Impact needs one.");
    const [{ impactOf }, { storageIn }] = await Promise.all([
      import("../anchors/impact/impact.ts"),
      import("../anchors/storage.ts"),
    ]);
    const store = storeOf(workspace, project ? "project" : "personal");
    const found = await impactOf((project ?? repository).root, target, { storage: storageIn(store), depth, cwd });
    // The limit must not cut sure callers in favour of guesses.
    found.callers.sort((a, b) => Number(a.byNameOnly ?? false) - Number(b.byNameOnly ?? false));
    return readCatalog(workspace, project ? [store] : [], async (catalog) => {
      const active = select(catalog);
      const tied = rowsTiedTo(catalog, active, found);
      const rows = tied.slice(0, limit);
      const marks = await marksOf(workspace, catalog, rows);
      const describer = new Describer(catalog, marks);
      const listed = (references: typeof found.callers) =>
        references.slice(0, limit).map((reference) => ({ ...reference, to: formatSpec(reference.to) }));
      const over = ({ length }: unknown[]): number => Math.max(0, length - limit);
      return {
        text: impactText(found, tied, describer, limit),
        definitions: found.definitions.slice(0, limit).map(({ path, line, symbol }) => ({ path, line, symbol })),
        importers: listed(found.importers),
        callers: listed(found.callers),
        results: rows.map((row) => briefOf(catalog, row, marks)),
        omitted: {
          definitions: over(found.definitions),
          importers: over(found.importers),
          callers: over(found.callers),
          results: over(tied),
        },
        warnings: readWarnings(catalog, active),
      };
    });
  },
});
