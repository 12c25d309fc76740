import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { select } from "../catalog/select.ts";
import type { Scope } from "../entry/fields.ts";
import { unlessFailing } from "../errors.ts";
import { preparePrivateFolder, privateFolder } from "../store/private-folder.ts";
import type { Workspace } from "../store/workspace.ts";
import { counted } from "../text/printable.ts";

const CHANGES_BEFORE_DUE = 30;

/** Personal memory is one store for all projects, so its record is in the home folder. */
const recordOf = (workspace: Workspace, scope: Scope): string =>
  join(scope === "personal" ? workspace.home : privateFolder(workspace), "curated");

export async function recordCuration(workspace: Workspace, scope: Scope): Promise<void> {
  await preparePrivateFolder(workspace);
  writeFileSync(recordOf(workspace, scope), `${new Date(workspace.now()).toISOString()}\n`);
}

/** When this user last curated the store in `catalog`, and why it is due again, if it is. It reads no entry. */
export function curationDue(workspace: Workspace, catalog: Catalog, scope: Scope): { last?: string; reason?: string } {
  const time = Date.parse(unlessFailing(() => readFileSync(recordOf(workspace, scope), "utf8").trim()) ?? "");
  const last = Number.isNaN(time) ? undefined : new Date(time).toISOString();
  const [{ mask }, updated] = [select(catalog), catalog.column("updated")];
  const feedback = catalog.facet("callouts").filter(([row]) => mask[row]).length;
  if (feedback > 0) return { last, reason: `feedback is waiting in ${counted(feedback, "entry", "entries")}` };
  let changed = 0;
  for (let row = 0; row < mask.length; row++) if (mask[row] === 1 && !((updated[row] as number) <= time)) changed++;
  return {
    last,
    reason: changed >= CHANGES_BEFORE_DUE ? `${changed} entries are new or changed since it was last done` : undefined,
  };
}
