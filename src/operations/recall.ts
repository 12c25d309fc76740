import * as z from "zod/mini";
import { readCatalog } from "../catalog/catalog.ts";
import { deliverable } from "../context/deliverable.ts";
import { deliveryKey, passagesOf, recallFrom } from "../context/recall.ts";
import { meaningsOf } from "../search/meaning.ts";
import { projectPath } from "../store/project-path.ts";
import { storesToRead } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { briefOf, briefSchema, described, readScope } from "./shapes.ts";

/** The per-prompt lookup: a short block of the entries that clearly bear on a message, path or failure, or no text. */
export const recall = defineOperation({
  input: () =>
    z.strictObject({
      message: described(z.string(), "Plain text, never query syntax."),
      paths: described(z.array(z.string()), "Files that were touched."),
      failure: described(z.string(), "The output of a failed command, in which triggers are looked for."),
      delivered: described(z.array(z.string()), "The keys of earlier results, to leave out while they are unchanged."),
      explain: described(z.boolean(), "Say why each near miss was not shown."),
      scope: readScope(),
      loadedBy: described(z.string(), "A host: leave out what it loads from instruction files."),
    }),
  output: () =>
    z.object({
      text: z.string(),
      results: z.array(z.extend(briefSchema(), { key: z.string() })),
      omitted: z.int(),
      withheld: z.int(),
      warnings: z.optional(z.array(z.string())),
      nearMisses: z.optional(
        z.array(
          z.extend(briefSchema(), {
            confidence: z.number(),
            similarity: z.optional(z.number()),
            words: z.array(z.string()),
            reason: z.string(),
          }),
        ),
      ),
    }),
  run: (workspace, { message = "", paths = [], failure = "", delivered = [], explain, loadedBy, scope = "all" }) =>
    // Whoever runs it, the text is for an agent.
    readCatalog({ ...workspace, agent: true }, storesToRead(workspace, scope), async (catalog) => {
      const active = await deliverable(workspace, catalog, loadedBy);
      const inside = paths.flatMap((path) => projectPath(workspace, path) || []);
      const { closeness, warnings } = await meaningsOf(workspace, catalog, active, passagesOf(message));
      const { text, rows, omitted, nearMisses, marks } = await recallFrom(workspace, catalog, active, {
        message,
        paths: inside,
        failure,
        delivered,
        closeness,
      });
      return {
        text,
        results: rows.map((row) => ({ ...briefOf(catalog, row, marks), key: deliveryKey(catalog, row) })),
        omitted,
        withheld: active.withheld,
        ...(warnings.length > 0 && { warnings }),
        ...(explain && {
          nearMisses: nearMisses.map(({ row, confidence, similarity, words, doubt = "" }) => ({
            ...briefOf(catalog, row),
            confidence,
            similarity,
            words,
            reason: doubt,
          })),
        }),
      };
    }),
});
