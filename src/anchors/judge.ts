import { type Anchor, groupByPath, type Judgement, type Verdict } from "./anchor.ts";
import { anchorAt, type Excerpt, excerptsOf } from "./excerpts.ts";
import { followMoves, type Lost, type Reach } from "./moves.ts";
import { type Snapshot, snapshotOf } from "./snapshot.ts";
import { ABSENT } from "./work-tree.ts";

/** Judges anchors, in order, against the files on disk or as they are at `ref`. Each file is parsed once. */
export async function judgeAnchors(root: string, anchors: Anchor[], ref?: string): Promise<Judgement[]> {
  return judgeIn(await snapshotOf(root, ref), anchors);
}

export async function judgeIn(
  snapshot: Snapshot,
  anchors: Anchor[],
  reach: Reach = "everywhere",
): Promise<Judgement[]> {
  const verdicts = new Map<Anchor, Verdict>();
  const lost: Lost[] = [];
  const byPath = groupByPath(anchors);
  for await (const [path, contents] of snapshot.read([...byPath.keys()])) {
    const group = byPath.get(path) ?? [];
    if ("problem" in contents) {
      for (const anchor of group) {
        verdicts.set(anchor, { state: "missing", reason: `the file ${contents.problem}` });
        if (contents === ABSENT) lost.push({ anchor, fileIsGone: true });
      }
      continue;
    }
    for (const [anchor, excerpts] of await excerptsOf(path, contents.text, group)) {
      verdicts.set(anchor, verdictOf(anchor, excerpts));
      if (excerpts.length === 0 && anchor.symbol !== undefined) lost.push({ anchor, fileIsGone: false });
    }
  }
  const followed = await followMoves(snapshot, lost, reach);
  return anchors.flatMap((anchor) => {
    const verdict = followed.get(anchor) ?? verdicts.get(anchor);
    return verdict ? [{ anchor, verdict }] : [];
  });
}

function verdictOf(anchor: Anchor, excerpts: Excerpt[]): Verdict {
  if (excerpts.some(({ hash }) => hash === anchor.hash)) return { state: "fresh" };
  if (excerpts[0]) return { state: "changed", current: anchorAt(anchor, excerpts[0]) };
  return { state: "missing", reason: `the ${anchor.symbol === undefined ? "quote" : "symbol"} is not in the file` };
}
