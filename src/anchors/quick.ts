import { join } from "node:path";
import { gitIndexOf } from "../git/repository.ts";
import { type Anchor, type Judgement, keyOf, type Verdict } from "./anchor.ts";
import type { Searched } from "./batches.ts";
import { type CacheStorage, FileCache } from "./cache.ts";
import { isTreePath } from "./paths.ts";
import { NO_FILE, stampOf } from "./stamp.ts";

interface Remembered {
  stamp: string;
  /** By anchor. `witness` is the stamp of whatever else the verdict rests on, and `searched` is for missing code. */
  verdicts: Record<string, { verdict: Verdict; witness: string; searched?: Searched }>;
}

/** As `judgeAnchors`, but while the files are unchanged it costs a stat each and loads nothing else. */
export async function judgeQuickly(root: string, anchors: Anchor[], storage: CacheStorage): Promise<Judgement[]> {
  const cache = new FileCache<Remembered>(storage, "anchors-v1", root);
  const startedAt = Date.now();
  const stamps = new Map(anchors.map(({ path }) => [path, isTreePath(path) ? stampOf(join(root, path)) : NO_FILE]));
  const recordOf = (path: string): Remembered | undefined => {
    const record = cache.get(path);
    return record?.stamp === stamps.get(path) ? record : undefined;
  };

  const verdicts = new Map<Anchor, Verdict>();
  const missingSince = new Map<Anchor, Searched | undefined>();
  for (const anchor of anchors) {
    const known = recordOf(anchor.path)?.verdicts[keyOf(anchor)];
    if (known && known.witness === witnessOf(root, anchor, known.verdict)) verdicts.set(anchor, known.verdict);
    else missingSince.set(anchor, known?.searched);
  }

  const batches = missingSince.size > 0 ? (await import("./batches.ts")).judgeInBatches(root, missingSince) : [];
  for await (const { judgements, searched } of batches) {
    for (const { anchor, verdict } of judgements) {
      verdicts.set(anchor, verdict);
      const stamp = stamps.get(anchor.path);
      const witness = witnessOf(root, anchor, verdict, startedAt);
      if (stamp === undefined || witness === undefined) continue;
      const remembered = { verdict, witness, ...(verdict.state === "missing" && { searched }) };
      cache.set(anchor.path, { stamp, verdicts: { ...recordOf(anchor.path)?.verdicts, [keyOf(anchor)]: remembered } });
    }
    cache.save();
  }
  return anchors.flatMap((anchor) => {
    const verdict = verdicts.get(anchor);
    return verdict ? [{ anchor, verdict }] : [];
  });
}

/** Moved code rests on its new file. Missing code could turn up anywhere, so it is sought again when git's index changes. */
function witnessOf(root: string, anchor: Anchor, verdict: Verdict, readAt?: number): string | undefined {
  if (verdict.state === "missing") return stampOf(gitIndexOf(root), readAt);
  const home = "current" in verdict ? verdict.current.path : anchor.path;
  return home === anchor.path ? "" : stampOf(join(root, home), readAt);
}
