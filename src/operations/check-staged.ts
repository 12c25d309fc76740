import { join } from "node:path";
import { checkConfig, checkFile } from "../check/check-store.ts";
import type { Diagnostic } from "../check/diagnostic.ts";
import { fencedConflicts } from "../check/fenced-conflicts.ts";
import { EngramError } from "../errors.ts";
import { stagedFiles } from "../git/history.ts";
import { ENTRIES_PATH, GitFiles } from "../store/git-files.ts";
import { storeAt } from "../store/stores.ts";
import { ENGRAM_FOLDER, type Workspace } from "../store/workspace.ts";

/** Checks the entries that the next commit adds or changes, as they are staged, in every project of the repository. */
export async function checkStaged({ repository, cwd }: Workspace): Promise<Diagnostic[]> {
  if (!repository) throw new EngramError("not_found", `${cwd} is not in a git repository.`, "Run this in one.");
  const staged = await stagedFiles(repository.root);
  const starts = staged.map(({ path }) => ({ path, at: `/${path}`.indexOf(`/${ENTRIES_PATH}`) }));
  const diagnostics: Diagnostic[] = [];
  for (const project of new Set(starts.flatMap(({ path, at }) => (at === -1 ? [] : path.slice(0, at))))) {
    const gitFiles = new GitFiles(repository.root, staged, { prefix: project + ENTRIES_PATH });
    const store = { ...storeAt(join(repository.root, project, ENGRAM_FOLDER), "project"), gitFiles };
    const config = checkConfig(store);
    const { names } = gitFiles.listing;
    await gitFiles.load(names);
    diagnostics.push(...(await fencedConflicts(repository.root, store)));
    for (const name of names) diagnostics.push(...(await checkFile(store, name, config.policy)));
  }
  return diagnostics;
}
