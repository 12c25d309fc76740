import { changesBetween } from "../git/changes.ts";
import { headCommit } from "../git/head.ts";
import { findRepository } from "../git/repository.ts";
import { addTo, compareText } from "../text/lists.ts";
import type { Anchor, Judgement } from "./anchor.ts";
import { judgeIn } from "./judge.ts";
import { workTreeSnapshot } from "./snapshot.ts";

const FIRST_BATCH = 50;

/**
 * Judges anchors for a read in batches that double, so that a hook that runs out of time leaves less for the next.
 * Code that was already missing at some commit is sought only in what has changed since then.
 */
export async function* judgeInBatches(
  root: string,
  missingSince: Map<Anchor, string | undefined>,
): AsyncIterable<{ judgements: Judgement[]; head: string | undefined }> {
  const repository = findRepository(root);
  const head = repository && headCommit(repository);
  const snapshot = workTreeSnapshot(root);
  const groups = new Map<string | undefined, Anchor[]>();
  for (const [anchor, commit] of missingSince) addTo(groups, commit, anchor);
  for (const [commit, anchors] of groups) {
    const reach = commit === undefined ? "history" : await changesBetween(root, commit);
    anchors.sort((a, b) => compareText(a.path, b.path));
    for (let start = 0, size = FIRST_BATCH; start < anchors.length; start += size, size *= 2) {
      yield { judgements: await judgeIn(snapshot, anchors.slice(start, start + size), reach), head };
    }
  }
}
