import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { shortId } from "../catalog/ids.ts";
import { newestRows } from "../catalog/order.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { anchorFaults } from "../check/anchor-rules.ts";
import { commandFor, LIFECYCLE_RULES } from "../check/lifecycle-rules.ts";
import { storesToRead } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { addTo } from "../text/lists.ts";
import { defineOperation } from "./operation.ts";
import { briefOf, briefSchema, readScope } from "./shapes.ts";

interface Reason {
  code: string;
  message: string;
  command: string;
  diff?: string;
}

/** The entries that need a decision, those still in use first, each with the commands that settle it. */
export const review = defineOperation({
  input: z.strictObject({ scope: readScope() }),
  output: () =>
    z.object({
      results: z.array(
        z.extend(briefSchema(), {
          shortId: z.string(),
          reasons: z.array(z.string()),
          details: z.array(
            z.object({ code: z.string(), message: z.string(), command: z.string(), diff: z.optional(z.string()) }),
          ),
        }),
      ),
      warnings: z.array(z.string()),
    }),
  async run(workspace, { scope }) {
    const stores = storesToRead(workspace, scope);
    return readCatalog(workspace, stores, async (catalog) => {
      const results = await Promise.all(stores.map((store) => reviewStore(workspace, catalog.only(store.scope))));
      return { results: results.flat(), warnings: readWarnings(catalog, select(catalog)) };
    });
  },
});

/** `catalog` holds one store. With `rows`, only those are reviewed. */
export async function reviewStore(workspace: Workspace, catalog: Catalog, rows?: number[]) {
  const reasons = new Map<number, Reason[]>();
  const note = (row: number, reason: Reason): void => {
    if (!catalog.hides(row) && (rows?.includes(row) ?? true)) addTo(reasons, row, reason);
  };
  for (const rule of LIFECYCLE_RULES) {
    for (const { row, code, message, command } of await rule(catalog)) note(row, { code, message, command });
  }
  for (const { row, code, message, command, diff } of await anchorFaults(workspace, catalog, { rows }))
    note(row, { code, message, command, ...(diff && { diff }) });
  const pressing = newestRows(catalog, [...reasons.keys()]);
  for (const state of ["superseded", "archived"] as const) {
    for (const row of select(catalog, { state }).rows()) {
      note(row, {
        code: state,
        message: `it is ${state}, and kept only as history`,
        command: commandFor(catalog, row, "remove"),
      });
    }
  }
  return [...new Set([...pressing, ...newestRows(catalog, [...reasons.keys()])])].map((row) => {
    const [brief, details] = [briefOf(catalog, row), reasons.get(row) ?? []];
    return { ...brief, shortId: shortId(catalog, row, brief.id), reasons: details.map(({ code }) => code), details };
  });
}
