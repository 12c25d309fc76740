import { readCatalog } from "../../catalog/catalog.ts";
import { curationDue } from "../../curate/due.ts";
import { storeOf } from "../../store/stores.ts";
import type { Turn } from "./turn.ts";

export async function upkeepDue({ workspace }: Turn, digested: Promise<unknown>): Promise<string | undefined> {
  // After the digest, whose listing and index it then shares.
  await digested;
  const { reason } = await readCatalog(workspace, [storeOf(workspace, "project")], (catalog) =>
    curationDue(workspace, catalog, "project"),
  );
  return reason && `Upkeep is due: ${reason}. The user can ask for it (engram curate).`;
}
