import type { Catalog } from "../catalog/catalog.ts";
import { type Selection, select } from "../catalog/select.ts";
import type { Workspace } from "../store/workspace.ts";

/** The active entries, less those that `host` already loads from an instruction file. */
export async function deliverable(
  workspace: Workspace,
  catalog: Catalog,
  host: string | undefined,
): Promise<Selection> {
  const active = select(catalog);
  if (!host || catalog.facet("instructionFile").length === 0) return active;
  const { rowsLoadedBy } = await import("./loaded.ts");
  return active.drop(rowsLoadedBy(host, workspace, catalog));
}
