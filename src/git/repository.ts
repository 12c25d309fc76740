import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessMissing } from "../errors.ts";

export interface Repository {
  /** The top of the work tree. */
  root: string;
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  /** The main checkout, when this is a linked worktree. */
  mainRoot?: string;
}

/** Finds the repository around a real path from its files, since starting git would double the time of a read. */
export function findRepository(start: string): Repository | undefined {
  for (let root = start; ; root = dirname(root)) {
    const marker = join(root, ".git");
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return { root, gitDir: marker, commonDir: marker };
    if (stats?.isFile()) return linkedRepository(root, marker);
    if (root === dirname(root)) return undefined;
  }
}

/** Git's index file for the work tree around `folder`. It need not exist. */
export function gitIndexOf(folder: string): string {
  return join(findRepository(folder)?.gitDir ?? join(folder, ".git"), "index");
}

/** A submodule or linked worktree, whose `.git` is a file that names its git folder. */
function linkedRepository(root: string, marker: string): Repository {
  const gitDir = resolve(root, readFileSync(marker, "utf8").replace("gitdir:", "").trim());
  const commonDir = unlessMissing(() =>
    realpathSync.native(resolve(gitDir, readFileSync(join(gitDir, "commondir"), "utf8").trim())),
  );
  if (!commonDir) return { root, gitDir, commonDir: gitDir };
  return { root, gitDir, commonDir, mainRoot: basename(commonDir) === ".git" ? dirname(commonDir) : undefined };
}
