import { changesBetween, commitOf } from "../git/changes.ts";
import { headCommit } from "../git/head.ts";
import { findRepository } from "../git/repository.ts";
import { addTo, compareText } from "../text/lists.ts";
import type { Anchor, Judgement } from "./anchor.ts";
import { judgeIn } from "./judge.ts";
import type { Reach } from "./moves.ts";
import { workTreeSnapshot } from "./snapshot.ts";

/** The work tree in which code was found missing: a commit, and the files that differed from it. */
export interface Searched {
  commit: string;
  edited: string[];
}

const FIRST_BATCH = 50;
/** Each missing anchor's record holds the list. */
const MOST_EDITED = 200;

/**
 * Judges anchors for a read in batches that double, so that a hook that runs out of time leaves less for the next.
 * Code that was already missing is sought only in what may have changed since then.
 */
export async function* judgeInBatches(
  root: string,
  missingSince: Map<Anchor, Searched | undefined>,
): AsyncIterable<{ judgements: Judgement[]; searched: Searched | undefined }> {
  const snapshot = workTreeSnapshot(root);
  const groups = new Map<string, Anchor[]>();
  for (const [anchor, earlier] of missingSince) addTo(groups, JSON.stringify(earlier ?? null), anchor);
  let searched: Promise<Searched | undefined> | undefined;
  for (const anchors of groups.values()) {
    const earlier = missingSince.get(anchors[0] as Anchor);
    const reach = earlier ? await changesSince(root, earlier) : "history";
    anchors.sort((a, b) => compareText(a.path, b.path));
    for (let start = 0, size = FIRST_BATCH; start < anchors.length; start += size, size *= 2) {
      const judgements = await judgeIn(snapshot, anchors.slice(start, start + size), reach);
      if (judgements.some(({ verdict }) => verdict.state === "missing")) searched ??= workTreeNow(root);
      yield { judgements, searched: await searched };
    }
  }
}

async function workTreeNow(root: string): Promise<Searched | undefined> {
  const repository = findRepository(root);
  const commit = repository && headCommit(repository);
  if (!commit) return undefined;
  const { paths } = await changesBetween(root, commit);
  return paths.size > MOST_EDITED ? undefined : { commit, edited: [...paths] };
}

/** An edit that has been undone since is no difference from the commit, yet it may have brought the code back. */
async function changesSince(root: string, { commit, edited }: Searched): Promise<Reach> {
  if (!(await commitOf(root, commit))) return "history";
  const changes = await changesBetween(root, commit);
  for (const path of edited) changes.paths.add(path);
  return changes;
}
