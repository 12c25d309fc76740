import { changesBetween } from "../../git/changes.ts";
import { listFiles } from "../../git/files.ts";
import { type Range, resolveRange } from "../../git/history.ts";
import { committedFiles, requireHistory } from "../../store/git-files.ts";
import { type Store, storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";

interface Sides {
  root: string;
  range: Range;
  /** The files that differ. */
  paths: Set<string>;
  /** The project's store at each end; none where it did not exist. */
  older: Store[];
  newer: Store[];
}

export async function sidesOf(workspace: Workspace, typed: string | undefined): Promise<Sides> {
  const root = requireHistory(workspace);
  const range = await resolveRange(root, typed);
  const { from, to } = range;
  const store = storeOf(workspace, "project");
  const storeIn = async (commit: string): Promise<Store[]> => {
    const gitFiles = await committedFiles(root, commit);
    return gitFiles ? [{ ...store, gitFiles }] : [];
  };
  const [paths, older, newer] = await Promise.all([
    from ? changesBetween(root, from, to).then((changes) => changes.paths) : listFiles(root),
    from ? storeIn(from) : [],
    to ? storeIn(to) : [store],
  ]);
  return { root, range, paths: new Set(paths), older, newer };
}
