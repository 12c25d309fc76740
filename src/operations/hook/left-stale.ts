import { keyOf } from "../../anchors/anchor.ts";
import { anchorsByRow, judgeRows } from "../../anchors/entries.ts";
import { describeJudgement, waysToSettle } from "../../anchors/wording.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import { storeOf } from "../../store/stores.ts";
import { workOf } from "./conversation-work.ts";
import { MADE_STALE, type Turn } from "./turn.ts";

/** The entries that this conversation's edits made stale, and that still are. */
export async function leftUndone(turn: Turn): Promise<string[]> {
  const { workspace } = turn;
  if (!workspace.project) return [];
  const notes = new Set(workOf(turn).list(MADE_STALE));
  return readCatalog(workspace, [storeOf(workspace, "project")], async (catalog) => {
    const ids = catalog.ids();
    const noted = [...anchorsByRow(catalog)]
      .map(([row, own]) => [row, own.filter((anchor) => notes.has(`${ids[row]} ${keyOf(anchor)}`))] as const)
      .filter(([row, own]) => own.length > 0 && !catalog.hides(row));
    return [...(await judgeRows(workspace, catalog, new Map(noted)))].flatMap(([row, judgements]) => {
      const stale = judgements.find(({ verdict }) => verdict.state !== "fresh");
      const { id } = catalog.summary(row);
      return stale ? `The entry ${id} is stale, as ${describeJudgement(stale)}. ${waysToSettle(id)}` : [];
    });
  });
}
