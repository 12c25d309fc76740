import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";
import { refuseLink, type Store } from "./stores.ts";

const TEMPORARY_ENDING = ".tmp";
const ABANDONED_AFTER_MS = 10 * 60_000;

/** Creates the store's cache folder, which holds the index, locks and temporary files, all hidden from git. */
export function prepareCache(store: Store): string {
  if (store.scope === "personal") prepareHome(store.folder);
  refuseLink(store.cache);
  makeFolder(store.cache);
  ignoreInGit(store.cache);
  return store.cache;
}

/** Creates the personal folder: private, and hidden from git because homes are often repositories. */
export function prepareHome(home: string): void {
  makeFolder(home, 0o700);
  if (process.platform !== "win32" && statSync(home).mode & 0o077) chmodSync(home, 0o700);
  ignoreInGit(home);
}

export function uniqueWord(): string {
  return Math.random().toString(36).slice(2, 12);
}

export function temporaryPath(folder: string): string {
  return join(folder, `${process.pid}-${uniqueWord()}${TEMPORARY_ENDING}`);
}

/** Removes the temporary files that killed processes left. */
export function sweepTemporaries(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(TEMPORARY_ENDING))) {
    const changed = unlessMissing(() => lstatSync(join(folder, name)).mtimeMs) ?? Date.now();
    if (Date.now() - changed > ABANDONED_AFTER_MS) rmSync(join(folder, name), { force: true });
  }
}

/** Node's recursive mkdir would report a read-only disk as ENOENT. */
function makeFolder(path: string, mode?: number): void {
  if (dirname(path) !== path && !existsSync(dirname(path))) makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) throw error;
    if (!found.isDirectory())
      throw new EngramError("io", `${path} is a file, and engram needs a folder there.`, "Move it away.");
  }
}

function ignoreInGit(folder: string): void {
  const path = join(folder, ".gitignore");
  const stats = lstatSync(path, { throwIfNoEntry: false });
  // An empty one is what a crash or a full disk leaves.
  if (!stats || (stats.isFile() && stats.size === 0)) writeFileSync(path, "*\n");
}
