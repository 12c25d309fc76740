import { lstatSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareCache, temporaryPath } from "../store/scratch.ts";
import type { Store } from "../store/stores.ts";
import type { CacheStorage } from "./cache.ts";

/** Keeps records in a store's cache folder. A clone can put links there, so only regular files are read. */
export function storageIn(store: Store): CacheStorage {
  let isFolder = false;
  return {
    read(name) {
      isFolder ||= lstatSync(store.cache).isDirectory();
      const path = join(store.cache, name);
      const isPlain = isFolder && lstatSync(path, { throwIfNoEntry: false })?.isFile();
      return isPlain ? readFileSync(path, "utf8") : undefined;
    },
    write(name, text) {
      const temporary = temporaryPath(prepareCache(store));
      writeFileSync(temporary, text, { flag: "wx" });
      renameSync(temporary, join(store.cache, name));
    },
  };
}
