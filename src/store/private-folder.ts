import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";
import { nameHash } from "../text/hash.ts";
import { readJsonFile } from "./json-file.ts";
import { slashedRelative } from "./project-path.ts";
import type { Workspace } from "./workspace.ts";

export const OWNER_FILE = "owner.json";

/** Whose private folder it is, so that `doctor` can find it again after a move. */
export interface Owner {
  /** Git's common folder, or the project's root where there is no git. Empty outside both. */
  path: string;
  /** The store's place in the work tree. */
  place: string;
  /** Survives a move on one disk. */
  identity?: string;
  /** A commit seen there, which survives any move. */
  commit?: string;
}

/** What this user keeps about one project, outside git. Worktrees share it. It may not exist yet. */
export function privateFolder(workspace: Workspace): string {
  const { path, place } = ownerOf(workspace);
  return join(workspace.home, "projects", nameHash(`${path}\0${place}`));
}

/** Creates the private folder. Call this before writing in it. */
export async function preparePrivateFolder(workspace: Workspace, commit?: string): Promise<string> {
  const folder = privateFolder(workspace);
  if (existsSync(join(folder, OWNER_FILE)) && (!commit || readOwner(folder)?.commit === commit)) return folder;
  const { prepareHome } = await import("./scratch.ts");
  prepareHome(workspace.home);
  mkdirSync(folder, { recursive: true });
  const owner = ownerOf(workspace);
  writeFileSync(join(folder, OWNER_FILE), JSON.stringify({ ...owner, identity: identityOf(owner.path), commit }));
  return folder;
}

export function ownerOf({ repository, project }: Workspace): Owner {
  if (!repository) return { path: project?.root ?? "", place: "" };
  const path = unlessMissing(() => realpathSync.native(repository.commonDir)) ?? repository.commonDir;
  return { path, place: slashedRelative(repository.root, project?.root ?? repository.root) };
}

export function readOwner(folder: string): Owner | undefined {
  return readJsonFile(join(folder, OWNER_FILE));
}

/** The inode alone is soon used again by another folder, so a disk that keeps no birth times gives none. */
export function identityOf(path: string): string | undefined {
  const stats = unlessMissing(() => statSync(path));
  return stats?.birthtimeMs ? `${stats.ino}-${stats.birthtimeMs}` : undefined;
}
