import * as z from "zod/mini";
import { anchorsByRow, judgeRows, worstState } from "../anchors/entries.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { findRow, notFound, rowsWithId } from "../catalog/ids.ts";
import { STATES } from "../catalog/layout.ts";
import { stateOf, successorsOf } from "../catalog/lifecycle.ts";
import { newestRows } from "../catalog/order.ts";
import { storesToRead } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { asOfInput, asOfSchema, momentOf, workspaceAsOf } from "./as-of.ts";
import { defineOperation } from "./operation.ts";
import { anchorStateSchema, briefOf, briefSchema, described, entryResultSchema, lookupScope } from "./shapes.ts";

const LONGEST_LINEAGE = 20;

/** One entry in full. With no scope it looks in the project and then in personal memory. */
export const show = defineOperation({
  input: () => z.strictObject({ id: z.string(), scope: lookupScope(), asOf: asOfInput() }),
  output: () =>
    z.extend(entryResultSchema(), {
      state: z.enum(STATES),
      asOf: asOfSchema(),
      anchorState: anchorStateSchema(),
      staleAnchors: described(z.array(z.string()), "What has happened to each anchor that is not fresh."),
      lineage: z.object({
        supersedes: z.array(briefSchema()),
        supersededBy: z.array(briefSchema()),
        cut: described(z.boolean(), `There are more than the nearest ${LONGEST_LINEAGE} in one direction.`),
      }),
    }),
  async run(given, input) {
    const { id, scope = "all" } = input;
    const workspace = await workspaceAsOf(given, input);
    for (const store of storesToRead(workspace, scope)) {
      const shown = await readCatalog(workspace, [store], async (catalog) => {
        const row = findRow(catalog, id);
        if (row === undefined) return undefined;
        const entry = { ...catalog.entry(row), path: catalog.path(row) };
        return {
          entry,
          state: stateOf(catalog, row),
          ...(await staleness(workspace, catalog, row)),
          lineage: lineageOf(catalog, row),
          warnings: withheldWarning(catalog, row),
        };
      });
      if (shown) return { ...shown, ...momentOf(workspace) };
    }
    throw notFound(id, workspace.past && "It did not exist then. `engram list --all --as-of` shows what did.");
  },
});

async function staleness(workspace: Workspace, catalog: Catalog, row: number) {
  const judgements = (await judgeRows(workspace, catalog, anchorsByRow(catalog, [row]))).get(row) ?? [];
  const anchorState = worstState(judgements);
  if (!anchorState) return {};
  const { describeJudgement } = await import("../anchors/wording.ts");
  const stale = judgements.filter(({ verdict }) => verdict.state !== "fresh");
  return { anchorState, staleAnchors: stale.map(describeJudgement) };
}

function withheldWarning(catalog: Catalog, row: number): string[] {
  const rules = catalog.withheld().get(row)?.rules;
  if (!rules) return [];
  return [
    `It is withheld from agents (${rules.join(", ")}). If it is harmless: engram trust ${catalog.summary(row).id}`,
  ];
}

/** Both ways, nearest first. */
export function lineageOf(catalog: Catalog, start: number) {
  const follow = (next: (row: number) => number[]): number[] => {
    const seen = new Set([start]);
    for (const row of seen)
      if (seen.size <= LONGEST_LINEAGE + 1) for (const other of newestRows(catalog, next(row))) seen.add(other);
    return [...seen].slice(1).filter((row) => !catalog.hides(row));
  };
  const earlier = follow((row) => {
    const { supersedes } = catalog.summary(row);
    return supersedes ? rowsWithId(catalog, supersedes) : [];
  });
  const later = follow((row) => successorsOf(catalog, row));
  const briefs = (rows: number[]) => rows.slice(0, LONGEST_LINEAGE).map((row) => briefOf(catalog, row));
  const isCut = Math.max(earlier.length, later.length) > LONGEST_LINEAGE;
  return { supersedes: briefs(earlier), supersededBy: briefs(later), ...(isCut && { cut: true }) };
}
