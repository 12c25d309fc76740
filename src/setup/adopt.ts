import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "../errors.ts";
import { runGit } from "../git/run.ts";
import { withChainLock } from "../provenance/chain.ts";
import { identityOf, ownerOf, preparePrivateFolder, privateFolder, readOwner } from "../store/private-folder.ts";
import type { Workspace } from "../store/workspace.ts";
import { mergeFolders } from "./merge-folders.ts";

interface Adoption {
  /** Where the repository was. */
  adopted?: string;
  /** Files that could not be joined with their namesakes. */
  setAside?: string[];
  candidates: string[];
}

/**
 * Takes over the private folder of a repository that is no longer at its path, if it was this one: the same folder on
 * disk, or else one whose last seen commit is here. With several candidates it only names them.
 */
export async function adoptPrivateFolder(workspace: Workspace): Promise<Adoption> {
  const here = ownerOf(workspace);
  const projects = dirname(privateFolder(workspace));
  const orphans = (unlessMissing(() => readdirSync(projects)) ?? []).flatMap((name) => {
    const owner = readOwner(join(projects, name));
    const isOrphan = here.path && owner?.path && owner.place === here.place && !existsSync(owner.path);
    return isOrphan ? [{ ...owner, folder: join(projects, name) }] : [];
  });
  const matches = orphans.filter(({ identity }) => identity && identity === identityOf(here.path));
  for (const orphan of matches.length === 0 && workspace.repository ? orphans : []) {
    if (!/^[0-9a-f]+$/.test(orphan.commit ?? "")) continue;
    if ((await runGit(workspace.cwd, ["cat-file", "-e", `${orphan.commit}^{commit}`])).ok) matches.push(orphan);
  }
  const [only] = matches;
  if (!only || matches.length > 1) return { candidates: matches.map(({ folder }) => folder) };
  const folder = await preparePrivateFolder(workspace, only.commit);
  const setAside = await withChainLock(workspace, "project", (chain) => mergeFolders(only.folder, folder, chain));
  return { adopted: only.path, setAside, candidates: [] };
}
