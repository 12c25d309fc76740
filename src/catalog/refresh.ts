import { type Listing, listEntryFiles, STAMP_WIDTH, stampAt } from "../store/listing.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { compareText } from "../text/lists.ts";
import { openSegments } from "./cache-folder.ts";
import { NAMES_PER_RUN } from "./layout.ts";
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

/** Walks the two sorted lists of names together, and claims the matching files that no other segment covers. */
function matchFiles(store: Store, segment: Segment, { names, stamps }: Listing, covered: Uint8Array): Part {
  const live = new Uint8Array(segment.contents.files);
  let liveCount = 0;
  /** The next file on disk that nothing covers, or -1. */
  let position = covered.indexOf(0);
  const advance = (by: number): void => {
    position = covered[position + by] === 0 ? position + by : covered.indexOf(0, position + by);
  };
  const claim = (file: number, count: number): void => {
    live.fill(1, file, file + count);
    covered.fill(1, position, position + count);
    liveCount += count;
  };
  for (let first = 0; first < live.length && position !== -1; first += NAMES_PER_RUN) {
    const count = Math.min(NAMES_PER_RUN, live.length - first);
    // Most runs are unchanged, and comparing one whole takes a fraction of the time.
    const hasSameNames =
      !covered.subarray(position, position + count).includes(1) &&
      names.slice(position, position + count).join("\0") === segment.nameRuns[first / NAMES_PER_RUN];
    if (
      hasSameNames &&
      Buffer.compare(stampBytes(stamps, position, count), stampBytes(segment.stamps, first, count)) === 0
    ) {
      claim(first, count);
      advance(count);
      continue;
    }
    for (let file = first; file < first + count && position !== -1; ) {
      const order = hasSameNames ? 0 : compareText(segment.name(file), names[position] as string);
      if (order === 0 && sameStamp(stamps, position, segment.stamps, file)) claim(file, 1);
      if (order <= 0) file++;
      if (order >= 0) advance(1);
    }
  }
  return { store, segment, live, liveCount };
}

function sameStamp(a: Float64Array, inA: number, b: Float64Array, inB: number): boolean {
  const atA = inA * STAMP_WIDTH;
  const atB = inB * STAMP_WIDTH;
  return a[atA] === b[atB] && a[atA + 1] === b[atB + 1] && a[atA + 2] === b[atB + 2] && a[atA + 3] === b[atB + 3];
}

function stampBytes(stamps: Float64Array, first: number, count: number): Uint8Array {
  const { buffer, byteOffset, byteLength } = stamps.subarray(first * STAMP_WIDTH, (first + count) * STAMP_WIDTH);
  return new Uint8Array(buffer, byteOffset, byteLength);
}
