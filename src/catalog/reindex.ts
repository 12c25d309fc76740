import { lstatSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { unlessFailing } from "../errors.ts";
import { readEntryFile } from "../store/entry-file.ts";
import { type Listing, STAMP_WIDTH, stampAt } from "../store/listing.ts";
import { prepareCache, sweepTemporaries, temporaryPath, uniqueWord } from "../store/scratch.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { dropSegment, SEGMENT_PREFIX, segmentPrefix } from "./cache-folder.ts";
import { rowsWhere } from "./columns.ts";
import { isMostlyDead, type Part } from "./refresh.ts";
import { screen } from "./screen.ts";
import { Segment } from "./segment.ts";
import { SegmentBuilder } from "./segment-builder.ts";

/** A new segment takes in those up to this many times its size, which keeps their number logarithmic. */
const ABSORB_RATIO = 3;
/** Bounds the memory of building, whatever the size of the store. */
const SEGMENT_BYTES = 64 * 1024 * 1024;
const FILES_PER_TURN = 64;
const COARSEST_CLOCK_MS = 2000;
const FOREIGN_SEGMENT_LIFE_MS = 7 * 24 * 3_600_000;
const NEVER_MATCHES = new Array<number>(STAMP_WIDTH).fill(-1);

/** Parses the files that no segment covers into new segments, and saves those where the folder allows. */
export async function reindex(
  store: Store,
  listing: Listing,
  covered: Uint8Array,
  parts: Part[],
  { onProgress }: Workspace,
): Promise<Part[]> {
  const diskNow = readDiskClock(store);
  const changed = listing.names.filter((_, position) => !covered[position]);
  const absorbed = diskNow === undefined ? [] : partsToAbsorb(parts, changed.length);
  const again = new Set(absorbed.flatMap(({ segment, live }) => rowsWhere(live, 1).map((file) => segment.name(file))));
  const total = changed.length + again.size;
  const fresh: Part[] = [];
  try {
    await store.gitFiles?.load([...changed, ...again]);
    let builder = new SegmentBuilder();
    let worthSaving = false;
    let done = 0;
    for (let position = 0; done < total; position++) {
      const name = listing.names[position] as string;
      if (covered[position] && (again.size === 0 || !again.has(name))) continue;
      if (done % FILES_PER_TURN === 0) {
        onProgress?.(done, total);
        // Lets a lock's heartbeat and a caller's deadline run.
        if (done > 0) await nextTurn();
      }
      const file = readEntryFile(store, name);
      const stamp = stampAt(listing.stamps, position);
      const lasting =
        diskNow !== undefined &&
        !isRacy(stamp, diskNow) &&
        !(file && "code" in file && file.code === "file_unreadable");
      const savedStamp = lasting ? stamp : NEVER_MATCHES;
      if (file && "code" in file) builder.add(name, savedStamp, file);
      else if (file) builder.add(name, savedStamp, file.entry, await screen(file, store.scope));
      worthSaving ||= lasting;
      if ((++done === total || builder.bytes > SEGMENT_BYTES) && builder.files > 0) {
        fresh.push(publish(store, builder, worthSaving));
        [builder, worthSaving] = [new SegmentBuilder(), false];
      }
    }
    onProgress?.(total, total);
  } catch (error) {
    for (const { segment } of [...parts, ...fresh]) segment.close();
    throw error;
  }
  const saved = fresh.every(({ segment }) => segment.path);
  for (const { segment } of absorbed) {
    segment.close();
    if (saved) dropSegment(segment.path);
  }
  if (diskNow !== undefined && !store.gitFiles) unlessFailing(() => sweep(store));
  return [...parts.filter((part) => !absorbed.includes(part)), ...fresh];
}

function partsToAbsorb(parts: Part[], changed: number): Part[] {
  let size = changed;
  return parts
    .toSorted((a, b) => a.liveCount - b.liveCount)
    .filter((part) => {
      const absorb = part.liveCount <= size * ABSORB_RATIO || isMostlyDead(part);
      if (absorb) size += part.liveCount;
      return absorb;
    });
}

/** The time by the disk's own clock and precision, or undefined when the cache cannot be written. */
function readDiskClock(store: Store): number | undefined {
  return unlessFailing(() => {
    if (lstatSync(store.cache, { throwIfNoEntry: false })?.isDirectory() === false) return undefined;
    const probe = temporaryPath(prepareCache(store));
    writeFileSync(probe, "", { flag: "wx" });
    const { mtimeMs } = statSync(probe);
    rmSync(probe);
    return mtimeMs;
  });
}

/** Git's rule: a file stamped in the current tick could change again and keep its stamp. */
function isRacy([, modified = 0, changed = 0]: Float64Array, diskNow: number): boolean {
  return [modified, changed].some((time) => time >= diskNow && time <= diskNow + COARSEST_CLOCK_MS);
}

function publish(store: Store, builder: SegmentBuilder, save: boolean): Part {
  const bytes = builder.finish();
  const saved = save ? unlessFailing(() => saveSegment(store, bytes)) : undefined;
  const segment = saved ?? new Segment(bytes);
  return { store, segment, live: new Uint8Array(builder.files).fill(1), liveCount: builder.files };
}

/** Always under a new name, as Windows cannot replace an open file. No fsync: a torn file fails its checksums. */
function saveSegment(store: Store, bytes: Uint8Array): Segment {
  const temporary = temporaryPath(store.cache);
  const path = join(store.cache, segmentPrefix(store) + uniqueWord());
  try {
    writeFileSync(temporary, bytes, { flag: "wx" });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
  return new Segment(path);
}

/** Segments under another prefix may serve the same folder mounted elsewhere, so they get time to be used. */
function sweep(store: Store): void {
  sweepTemporaries(store.cache);
  const own = segmentPrefix(store);
  for (const name of readdirSync(store.cache)) {
    if (!name.startsWith(SEGMENT_PREFIX) || name.startsWith(own)) continue;
    const path = join(store.cache, name);
    if (Date.now() - lstatSync(path).mtimeMs > FOREIGN_SEGMENT_LIFE_MS) dropSegment(path);
  }
}
