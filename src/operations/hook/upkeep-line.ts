import { readCatalog } from "../../catalog/catalog.ts";
import { curationDue } from "../../curate/due.ts";
import { storeOf } from "../../store/stores.ts";
import type { Turn } from "./turn.ts";

export async function upkeepDue({ workspace }: Turn): Promise<string | undefined> {
  const { reason } = await readCatalog(workspace, [storeOf(workspace, "project")], (catalog) =>
    curationDue(workspace, catalog, "project"),
  );
  return reason && `Upkeep is due: ${reason}. The user can ask for it (engram curate).`;
}
