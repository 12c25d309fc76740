import { type Listing, STAMP_WIDTH } from "../store/listing.ts";
import type { Store } from "../store/stores.ts";
import { NAMES_PER_RUN } from "./layout.ts";
import type { Part } from "./refresh.ts";
import type { Segment } from "./segment.ts";

/** Stamps are compared as 32-bit words, which unlike doubles cost a cold process no allocation. */
const WORDS = STAMP_WIDTH * 2;

/**
 * Which of a segment's files are on disk unchanged, among those that are not `covered` yet; these are then marked
 * there. It walks the two sorted lists of names together.
 */
export function matchFiles(store: Store, segment: Segment, { names, stamps }: Listing, covered: Uint8Array): Part {
  const live = new Uint8Array(segment.contents.files);
  const [onDisk, cached] = [wordsOf(stamps), wordsOf(segment.stamps)];
  let liveCount = 0;
  /** The next file on disk that nothing covers, or -1. */
  let position = covered.indexOf(0);

  /** Takes `count` files whose names agree, and claims those whose stamps do too. */
  const compareStamps = (first: number, count: number): void => {
    for (let file = first, at = position; file < first + count; file++, at++) {
      let word = 0;
      while (word < WORDS && onDisk[at * WORDS + word] === cached[file * WORDS + word]) word++;
      if (word < WORDS) continue;
      live[file] = covered[at] = 1;
      liveCount++;
    }
  };
  const compareRun = (first: number, count: number): void => {
    if (Buffer.compare(bytesOf(onDisk, position, count), bytesOf(cached, first, count)) !== 0) {
      compareStamps(first, count);
      return;
    }
    live.fill(1, first, first + count);
    covered.fill(1, position, position + count);
    liveCount += count;
  };

  for (let first = 0; first < live.length && position !== -1; first += NAMES_PER_RUN) {
    const count = Math.min(NAMES_PER_RUN, live.length - first);
    // Most runs are unchanged, and comparing one whole takes a fraction of the time.
    const hasSameNames =
      !covered.subarray(position, position + count).includes(1) &&
      names.slice(position, position + count).join("\0") === segment.nameRuns[first / NAMES_PER_RUN];
    if (hasSameNames) {
      compareRun(first, count);
      position = covered.indexOf(0, position + count);
      continue;
    }
    for (let file = first; file < first + count && position !== -1; ) {
      const name = segment.name(file);
      const listed = names[position] as string;
      if (name === listed) compareStamps(file, 1);
      if (name === listed || name < listed) file++;
      if (name === listed || name > listed) position = covered.indexOf(0, position + 1);
    }
  }
  return { store, segment, live, liveCount };
}

function wordsOf({ buffer, byteOffset, length }: Float64Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length * 2);
}

function bytesOf({ buffer, byteOffset }: Int32Array, first: number, count: number): Uint8Array {
  return new Uint8Array(buffer, byteOffset + first * WORDS * 4, count * WORDS * 4);
}
