import { lstatSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemCode, unlessFailing } from "../errors.ts";
import type { Store } from "../store/stores.ts";
import { nameHash } from "../text/hash.ts";
import { CACHE_FORMAT } from "./layout.ts";
import { CacheDamaged } from "./pieces.ts";
import { Segment } from "./segment.ts";

export const SEGMENT_PREFIX = "index-";

/** Ties a segment's name to this very folder, so that a cache that came with a clone or a copy is never read. */
export function segmentPrefix(store: Store): string {
  // Files from git have segments of their own, and may outlive the entries folder.
  const folder = store.gitFiles ? store.folder : store.entries;
  const identity = [CACHE_FORMAT, realpathSync.native(folder), statSync(folder).ino];
  return `${SEGMENT_PREFIX}${nameHash(identity.join("\0"))}-`;
}

/** Opens the store's segments, largest first. One that cannot be read is left out, as its files can be indexed again. */
export function openSegments(store: Store, retry = true): Segment[] {
  const prefix = segmentPrefix(store);
  const names = unlessFailing(() => (lstatSync(store.cache).isDirectory() ? readdirSync(store.cache) : [])) ?? [];
  const segments: Segment[] = [];
  for (const name of names.filter((each) => each.startsWith(prefix)).sort()) {
    try {
      segments.push(new Segment(join(store.cache, name)));
    } catch (error) {
      if (error instanceof CacheDamaged) dropSegment(join(store.cache, name));
      else if (systemCode(error) === undefined) throw error;
      // Another process has just folded it into a newer one.
      if (systemCode(error) !== "ENOENT" || !retry) continue;
      for (const segment of segments) segment.close();
      return openSegments(store, false);
    }
  }
  return segments.sort((a, b) => b.contents.files - a.contents.files);
}

export function dropSegment(path: string | undefined): void {
  if (path) unlessFailing(() => rmSync(path, { force: true }));
}
