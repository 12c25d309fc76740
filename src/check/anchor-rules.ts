import { type Anchor, type Judgement, keyOf } from "../anchors/anchor.ts";
import { anchorsByRow, judgementsByRow } from "../anchors/entries.ts";
import { describeJudgement, waysToSettle } from "../anchors/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { patchEntry } from "../entry/patch.ts";
import { EngramError } from "../errors.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import type { Workspace } from "../store/workspace.ts";
import { redacted } from "../write/screening.ts";
import type { Branch } from "./branch.ts";
import { commandFor, type EntryFault } from "./lifecycle-rules.ts";
import type { Repair } from "./repairs.ts";

/** Narrows the anchors to those of `rows`, or to those that `branch` has made stale. */
interface Only {
  rows?: number[];
  branch?: Branch;
}

/** One fault for each stale anchor of an active entry. */
export async function anchorFaults(workspace: Workspace, catalog: Catalog, only: Only = {}): Promise<EntryFault[]> {
  const stale = await staleByRow(workspace, catalog, only);
  if (stale.size === 0 || !workspace.project) return [];
  const { codeDiffs } = await import("../anchors/code-diff.ts");
  const diffs = await codeDiffs(workspace.project.root, [...stale.values()].flat(), only.branch?.base);
  const faults: EntryFault[] = [];
  for (const [row, judgements] of stale) {
    for (const judgement of judgements) {
      const { state } = judgement.verdict;
      if (state === "fresh") continue;
      // Old code can hold a secret that has since been removed, and reports end up in CI logs.
      const [message, diff] = await redacted([describeJudgement(judgement), diffs.get(judgement.anchor)] as const);
      const remedy = remedyFor(catalog, row, judgement);
      faults.push({ row, code: `anchor_${state}`, field: "anchors", message, ...(diff && { diff }), ...remedy });
    }
  }
  return faults;
}

function remedyFor(catalog: Catalog, row: number, { verdict }: Judgement): { command: string; hint: string } {
  if (verdict.state === "changed")
    return { command: commandFor(catalog, row, "verify"), hint: waysToSettle(catalog.summary(row).id) };
  if (verdict.state === "moved" && !verdict.twin)
    return { command: "engram check --fix", hint: "Run `engram check --fix`." };
  const command = commandFor(catalog, row, "edit", "--anchor <path#Symbol>");
  const advice = verdict.state === "moved" ? "Name the right one" : "Supersede or archive it, or say where the code is";
  return { command, hint: `${advice}: ${command}` };
}

/** Points anchors at the files that their code is now in. Hashes stay, so changed code is still reported. */
export async function planMoves(workspace: Workspace, catalog: Catalog): Promise<Repair[]> {
  return [...(await staleByRow(workspace, catalog))].flatMap(([row, judgements]): Repair[] => {
    const homes = new Map(judgements.flatMap((judgement) => newHome(judgement)));
    if (homes.size === 0) return [];
    const store = catalog.store(row);
    const followed = (anchor: Anchor): Anchor => ({ ...anchor, path: homes.get(keyOf(anchor)) ?? anchor.path });
    try {
      const before = requireEntryFile(store, catalog.name(row));
      const text = patchEntry(before.text, { anchors: before.entry.anchors?.map(followed) });
      const did = `followed its code to ${[...new Set(homes.values())].join(", ")}`;
      return [{ action: "repair", store, before, text, addsNoText: true, did }];
    } catch (error) {
      if (!(error instanceof EngramError)) throw error;
      return [];
    }
  });
}

function newHome({ anchor, verdict }: Judgement): [key: string, path: string][] {
  const isCertain = "current" in verdict && !verdict.twin && verdict.current.path !== anchor.path;
  return isCertain ? [[keyOf(anchor), verdict.current.path]] : [];
}

async function staleByRow(
  { project }: Workspace,
  catalog: Catalog,
  { rows, branch }: Only = {},
): Promise<Map<number, Judgement[]>> {
  const anchors = anchorsByRow(catalog, rows);
  if (!project || anchors.size === 0) return new Map();
  const [{ judgeAnchors }, { judgeSince }] = await Promise.all([
    import("../anchors/judge.ts"),
    import("../anchors/since.ts"),
  ]);
  const of = (isEdited: boolean): Anchor[] =>
    [...anchors].flatMap(([row, own]) => ((branch?.entries.has(catalog.name(row)) ?? true) === isEdited ? own : []));
  const judgements = [
    ...(await judgeAnchors(project.root, of(true))),
    ...(branch ? await judgeSince(project.root, of(false), branch.base) : []),
  ];
  return judgementsByRow(
    anchors,
    judgements.filter(({ verdict }) => verdict.state !== "fresh"),
  );
}
