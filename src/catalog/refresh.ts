import { type Listing, listEntryFiles, STAMP_WIDTH, stampAt } from "../store/listing.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { openSegments } from "./cache-folder.ts";
import { matchFiles } from "./match-files.ts";
import type { Segment } from "./segment.ts";

/** A segment, and which of its files are still on disk unchanged. */
export interface Part {
  store: Store;
  segment: Segment;
  live: Uint8Array;
  liveCount: number;
}

/**
 * Segments that between them cover each file of the store exactly once. Nothing records deletions or order:
 * a cached file counts only while its name and stamp match the listing, so no history can change an answer.
 */
export async function refresh(store: Store, workspace: Workspace, useCache: boolean): Promise<Part[]> {
  const listing =
    store.gitFiles?.listing ?? workspace.listings?.get(store.entries) ?? listEntryFiles(store.entries, workspace);
  workspace.listings?.set(store.entries, listing);
  if (listing.names.length === 0) return [];
  const covered = new Uint8Array(listing.names.length);
  const parts = (useCache ? openSegments(store) : []).map((segment) => matchFiles(store, segment, listing, covered));
  const borrowed = store.gitFiles && useCache && covered.includes(0) ? await borrowParts(store, listing, covered) : [];
  if (!covered.includes(0) && !parts.some(isMostlyDead)) return [...parts, ...borrowed];
  const { reindex } = await import("./reindex.ts");
  return [...(await reindex(store, listing, covered, parts, workspace)), ...borrowed];
}

/** Most of a commit's files are usually still on disk, and indexed. Those segments are only read, never merged. */
async function borrowParts(store: Store, { names }: Listing, covered: Uint8Array): Promise<Part[]> {
  const { gitFiles, ...folder } = store;
  const same = await gitFiles?.sameOnDisk();
  const disk = listEntryFiles(store.entries);
  if (!same?.size || disk.names.length === 0) return [];
  const positions = new Map(disk.names.map((name, position) => [name, position]));
  const stamps = new Float64Array(names.length * STAMP_WIDTH).fill(Number.NaN);
  names.forEach((name, at) => {
    const position = positions.get(name);
    if (position !== undefined && same.has(name)) stamps.set(stampAt(disk.stamps, position), at * STAMP_WIDTH);
  });
  return openSegments(folder).map((segment) => matchFiles(store, segment, { names, stamps, others: [] }, covered));
}

export function isMostlyDead({ segment, liveCount }: Part): boolean {
  return segment.path !== undefined && liveCount < segment.contents.files / 4;
}
