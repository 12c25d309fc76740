import { changesBetween } from "../git/changes.ts";
import { namedCommit } from "../git/history.ts";
import { type Anchor, type Judgement, outcomeOf } from "./anchor.ts";
import { judgeIn } from "./judge.ts";
import { snapshotOf } from "./snapshot.ts";

/**
 * The anchors that changes since `base` made stale, or staler. Only changed files are read. `base` is compared as it
 * is: for a branch, pass the merge base. `head` defaults to the files on disk.
 */
export async function judgeSince(root: string, anchors: Anchor[], base: string, head?: string): Promise<Judgement[]> {
  const [commit, now] = await Promise.all([namedCommit(root, base), snapshotOf(root, head)]);
  const changes = await changesBetween(root, commit, now.commit);
  const touched = anchors.filter(({ path }) => changes.paths.has(path));
  const stale = (await judgeIn(now, touched, changes)).filter(({ verdict }) => verdict.state !== "fresh");
  if (stale.length === 0) return [];
  const nowhere = { base: commit, paths: new Set<string>(), renames: new Map<string, string>() };
  const before = await judgeIn(
    await snapshotOf(root, commit),
    stale.map(({ anchor }) => anchor),
    nowhere,
  );
  return stale.filter(({ verdict }, at) => outcomeOf(verdict) !== (before[at] && outcomeOf(before[at].verdict)));
}
