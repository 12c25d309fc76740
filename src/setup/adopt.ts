import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "../errors.ts";
import { runGit } from "../git/run.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import {
  identityOf,
  OWNER_FILE,
  ownerOf,
  preparePrivateFolder,
  privateFolder,
  readOwner,
} from "../store/private-folder.ts";
import { uniqueWord } from "../store/scratch.ts";
import { USAGE_FILE } from "../store/usage.ts";
import type { Workspace } from "../store/workspace.ts";

/**
 * Takes over the private folder of a repository that is no longer at its path, if it was this one: the same folder on
 * disk, or else one whose last seen commit is here. With several candidates it only names them.
 */
export async function adoptPrivateFolder(workspace: Workspace): Promise<{ adopted?: string; candidates: string[] }> {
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
  moveInto(only.folder, await preparePrivateFolder(workspace, only.commit));
  return { adopted: only.path, candidates: [] };
}

/** Hooks may have started a new folder since the move. Where both have a file, the older is kept beside the newer. */
function moveInto(from: string, to: string): void {
  for (const name of readdirSync(from).filter((each) => each !== OWNER_FILE)) {
    const [older, newer] = [join(from, name), join(to, name)];
    if (!existsSync(newer)) renameSync(older, newer);
    else if (lstatSync(older).isDirectory()) moveInto(older, newer);
    else if (name === USAGE_FILE) writeFileAtomic(newer, Buffer.concat([readFileSync(older), readFileSync(newer)]));
    else renameSync(older, `${newer}.before-move-${uniqueWord()}`);
  }
  rmSync(from, { recursive: true });
}
