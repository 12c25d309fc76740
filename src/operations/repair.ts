import { join } from "node:path";
import * as z from "zod/mini";
import type { Catalog } from "../catalog/catalog.ts";
import type { Repair } from "../check/repairs.ts";
import { ALL_SCOPES } from "../entry/fields.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { type StoredEntry, writeChanges } from "../write/write.ts";

export function repairedSchema() {
  return z.object({
    id: z.string(),
    scope: z.enum(ALL_SCOPES),
    file: z.string().check(z.describe("Where the file was.")),
    path: z.string().check(z.describe("Where it is now.")),
    message: z.string(),
  });
}

export type Repaired = z.infer<ReturnType<typeof repairedSchema>>;

/** Carries out a plan of repairs as one batch, and lists what was done. */
export async function applyRepairs(
  workspace: Workspace,
  store: Store,
  plan: (catalog: Catalog) => Promise<Repair[]> | Repair[],
): Promise<Repaired[]> {
  const written = await writeChanges(workspace, [store], async (catalog) => ({ changes: await plan(catalog) }));
  return written.plan.changes.map(({ before, did }, at) => {
    const { id, scope, path } = written.entries[at] as StoredEntry;
    return { id, scope, file: join(store.entries, before.name), path, message: did };
  });
}
