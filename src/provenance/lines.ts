import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { unlessMissing } from "../errors.ts";

/** Far more than the longest receipt. A longer line is handed over in pieces, none of which is a receipt. */
const BLOCK_BYTES = 64 * 1024;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

export interface Line {
  /** Without the line end. */
  bytes: Buffer;
  /** Where it starts in the file. */
  offset: number;
  /** False for a last line that no line feed closes. */
  finished: boolean;
}

/** The lines of a file, first to last or last to first, in bounded memory. A missing file has none. */
export function* linesOf(path: string, direction: "forwards" | "backwards"): Generator<Line> {
  const descriptor = unlessMissing(() => openSync(path, "r"));
  if (descriptor === undefined) return;
  try {
    const { size } = fstatSync(descriptor);
    const forwards = direction === "forwards";
    // Each block is cut at line ends, and what is cut off is read again with the next one.
    for (let [low, high] = [0, size]; low < high; ) {
      const length = Math.min(BLOCK_BYTES, high - low);
      const position = forwards ? low : high - length;
      const block = Buffer.allocUnsafe(length);
      if (readSync(descriptor, block, 0, length, position) < length) return;
      const whole = length === high - low;
      const start = forwards || whole ? 0 : block.subarray(0, -1).indexOf(LINE_FEED) + 1;
      const end = !forwards || whole ? length : block.lastIndexOf(LINE_FEED) + 1 || length;
      const lines = split(block.subarray(start, end), position + start, size);
      yield* forwards ? lines : lines.reverse();
      if (forwards) low += end;
      else high = position + start;
    }
  } finally {
    closeSync(descriptor);
  }
}

function split(block: Buffer, position: number, size: number): Line[] {
  const lines: Line[] = [];
  for (let start = 0; start < block.length; ) {
    const feed = block.indexOf(LINE_FEED, start);
    const end = feed < 0 ? block.length : feed;
    const bytes = block.subarray(start, block[end - 1] === CARRIAGE_RETURN ? end - 1 : end);
    lines.push({ bytes, offset: position + start, finished: position + end < size });
    start = end + 1;
  }
  return lines;
}
