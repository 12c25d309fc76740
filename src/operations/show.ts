import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { findRow, notFound, rowsWithId } from "../catalog/ids.ts";
import { STATES } from "../catalog/layout.ts";
import { stateOf, successorsByRow } from "../catalog/lifecycle.ts";
import { newestRows } from "../catalog/order.ts";
import { storesToRead } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { briefOf, briefSchema, entryResultSchema, lookupScope } from "./shapes.ts";

const LONGEST_LINEAGE = 20;

/** One entry in full. With no scope it looks in the project and then in personal memory. */
export const show = defineOperation({
  input: z.strictObject({ id: z.string(), scope: lookupScope() }),
  output: () =>
    z.extend(entryResultSchema(), {
      state: z.enum(STATES),
      lineage: z.object({ supersedes: z.array(briefSchema()), supersededBy: z.array(briefSchema()) }),
    }),
  async run(workspace, { id, scope = "all" }) {
    for (const store of storesToRead(workspace, scope)) {
      const shown = await readCatalog(workspace, [store], (catalog) => {
        const row = findRow(catalog, id);
        if (row === undefined) return undefined;
        const entry = { ...catalog.entry(row), path: catalog.path(row) };
        return {
          entry,
          state: stateOf(catalog, row),
          lineage: lineageOf(catalog, row),
          warnings: withheldWarning(catalog, row),
        };
      });
      if (shown) return shown;
    }
    throw notFound(id);
  },
});

function withheldWarning(catalog: Catalog, row: number): string[] {
  const rules = catalog.withheld().get(row)?.rules;
  if (!rules) return [];
  return [
    `It is withheld from agents (${rules.join(", ")}). If it is harmless: engram trust ${catalog.summary(row).id}`,
  ];
}

/** Both ways, nearest first. */
function lineageOf(catalog: Catalog, start: number) {
  const successors = successorsByRow(catalog);
  const follow = (next: (row: number) => number[]) => {
    const seen = new Set([start]);
    for (const row of seen)
      if (seen.size <= LONGEST_LINEAGE) for (const other of newestRows(catalog, next(row))) seen.add(other);
    return [...seen]
      .slice(1)
      .filter((row) => !catalog.hides(row))
      .map((row) => briefOf(catalog, row));
  };
  return {
    supersedes: follow((row) => {
      const { supersedes } = catalog.summary(row);
      return supersedes ? rowsWithId(catalog, supersedes) : [];
    }),
    supersededBy: follow((row) => successors.get(row) ?? []),
  };
}
