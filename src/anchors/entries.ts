import type { Catalog } from "../catalog/catalog.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import type { Workspace } from "../store/workspace.ts";
import { type Anchor, type Judgement, STALE_STATES, type StaleState } from "./anchor.ts";

/** The anchors that count, by row: those of active project entries. */
export function anchorsByRow(catalog: Catalog, rows?: number[]): Map<number, Anchor[]> {
  if (!catalog.has("anchors")) return new Map();
  // A read shows few rows, and their summaries cost less than the list of every anchor.
  const all =
    rows?.map((row): [number, Anchor[]] => [row, catalog.summary(row).anchors ?? []]) ?? catalog.facet("anchors");
  const counts = (row: number): boolean => catalog.store(row).scope === "project" && stateOf(catalog, row) === "active";
  return new Map(all.filter(([row, anchors]) => anchors.length > 0 && counts(row)));
}

/** Hands each row those of `judgements` that are about its anchors, leaving out rows that get none. */
export function judgementsByRow(anchors: Map<number, Anchor[]>, judgements: Judgement[]): Map<number, Judgement[]> {
  const byAnchor = new Map(judgements.map((judgement) => [judgement.anchor, judgement]));
  const rows = [...anchors].map(([row, own]) => [row, own.flatMap((anchor) => byAnchor.get(anchor) ?? [])] as const);
  return new Map(rows.filter(([, own]) => own.length > 0));
}

/** Judges for a read, from the cache where it can. With nothing to judge it loads nothing. */
export async function judgeRows(
  { project, past }: Workspace,
  catalog: Catalog,
  anchors: Map<number, Anchor[]>,
): Promise<Map<number, Judgement[]>> {
  const [row] = anchors.keys();
  if (!project || row === undefined) return new Map();
  if (past) {
    const { judgeAnchors } = await import("./judge.ts");
    return judgementsByRow(anchors, await judgeAnchors(project.root, [...anchors.values()].flat(), past.asOf.commit));
  }
  const [{ judgeQuickly }, { storageIn }] = await Promise.all([import("./quick.ts"), import("./storage.ts")]);
  const storage = storageIn(catalog.store(row));
  return judgementsByRow(anchors, await judgeQuickly(project.root, [...anchors.values()].flat(), storage));
}

export type Marks = Map<number, StaleState>;

/** The worst state of each of `rows` whose code is not as it was. */
export async function marksOf(workspace: Workspace, catalog: Catalog, rows: number[]): Promise<Marks> {
  const marks: Marks = new Map();
  for (const [row, judgements] of await judgeRows(workspace, catalog, anchorsByRow(catalog, rows))) {
    const state = worstState(judgements);
    if (state) marks.set(row, state);
  }
  return marks;
}

export function worstState(judgements: Judgement[]): StaleState | undefined {
  return STALE_STATES.find((state) => judgements.some(({ verdict }) => verdict.state === state));
}

/** Marks take room, which can change what fits, so `deliver` runs until every row that it shows has been judged. */
export async function withMarks<Delivered extends { rows: number[] }>(
  workspace: Workspace,
  catalog: Catalog,
  deliver: (marks: Marks) => Delivered,
): Promise<Delivered & { marks: Marks }> {
  const marks: Marks = new Map();
  const judged = new Set<number>();
  for (;;) {
    const delivered = deliver(marks);
    const unjudged = delivered.rows.filter((row) => !judged.has(row));
    const found = await marksOf(workspace, catalog, unjudged);
    if (found.size === 0) return { ...delivered, marks };
    for (const row of unjudged) judged.add(row);
    for (const [row, state] of found) marks.set(row, state);
  }
}
