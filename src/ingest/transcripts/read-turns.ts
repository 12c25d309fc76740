import { isUtf8 } from "node:buffer";
import { unlessMissing } from "../../errors.ts";
import { isFields, parseJson } from "../../text/json.ts";
import { type ByteRange, openFile } from "../byte-range.ts";
import { INGEST_LIMITS } from "../limits.ts";
import { turnOf } from "./records.ts";
import type { Turn } from "./turn.ts";

const CHUNK_BYTES = 256 * 1024;
const LINE_FEED = 10;
const RETURN = 13;

export interface Progress {
  /** Where to resume. A line that is still being written lies after it. */
  offset: number;
  /** Lines that were left out for their length. */
  oversized: number;
  /** Lines that were left out because they are not JSON. */
  damaged: number;
}

/** `line` counts from where reading began. */
type TurnHandler = (turn: Turn, line: number) => void;

/** Streams the turns after `offset`. A missing file has none, and one that has shrunk is read from its start. */
export function readTurns(path: string, offset: number, onTurn: TurnHandler): Progress {
  const file = unlessMissing(() => openFile(path));
  if (!file) return { offset, oversized: 0, damaged: 0 };
  try {
    return scanTurns(file, offset > file.size ? 0 : offset, onTurn);
  } finally {
    file.close();
  }
}

export function scanTurns(range: ByteRange, offset: number, onTurn: TurnHandler): Progress {
  const progress = { offset, oversized: 0, damaged: 0 };
  const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, range.size - offset));
  let long: Buffer | undefined;
  let line = 0;

  /** Takes the line from `progress.offset` up to `end`, reading it again if it began before the chunk at `position`. */
  const take = (end: number, position: number, isComplete: boolean) => {
    const start = progress.offset;
    line++;
    if (end - start > INGEST_LIMITS.transcriptLineBytes) {
      progress.oversized++;
      if (isComplete) progress.offset = end;
      return;
    }
    let bytes: Buffer = chunk.subarray(start - position, end - position);
    if (start < position) {
      long ??= Buffer.allocUnsafe(INGEST_LIMITS.transcriptLineBytes);
      bytes = long.subarray(0, range.read(long.subarray(0, end - start), start));
    }
    const text = bytes.toString().trim();
    const record = isUtf8(bytes) ? parseJson(text) : undefined;
    if (!isFields(record) && !isComplete) return;
    progress.offset = end;
    const turn = isFields(record) && turnOf(record);
    if (turn) onTurn(turn, line);
    else if (text && !isFields(record)) progress.damaged++;
  };

  for (let position = offset; position < range.size; position += chunk.length) {
    const filled = chunk.subarray(0, range.read(chunk, position));
    endLinesAtReturns(filled, range, position);
    for (let at = filled.indexOf(LINE_FEED); at !== -1; at = filled.indexOf(LINE_FEED, at + 1)) {
      take(position + at + 1, position, true);
    }
    const end = position + filled.length;
    if (end >= range.size && progress.offset < end) take(end, position, false);
  }
  return progress;
}

/** Makes a line feed of each carriage return that has none after it. `chunk` was read from `position`. */
function endLinesAtReturns(chunk: Buffer, range: ByteRange, position: number): void {
  const following = Buffer.alloc(1);
  if (chunk.at(-1) === RETURN) range.read(following, position + chunk.length);
  for (let at = chunk.indexOf(RETURN); at !== -1; at = chunk.indexOf(RETURN, at + 1)) {
    if ((chunk[at + 1] ?? following[0]) !== LINE_FEED) chunk[at] = LINE_FEED;
  }
}
