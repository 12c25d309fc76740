import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { unreadable } from "./refusals.ts";

/** Bytes that can be read at any position, from a file or from memory. */
export interface ByteRange {
  size: number;
  read(into: Buffer, position: number): number;
}

export function openFile(path: string): ByteRange & { close(): void } {
  // Non-blocking, so that opening a FIFO does not wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  const stats = fstatSync(descriptor);
  const close = () => closeSync(descriptor);
  if (stats.isFile()) {
    return { size: stats.size, read: (into, position) => readSync(descriptor, into, 0, into.length, position), close };
  }
  close();
  throw unreadable(basename(path), "it is not a regular file", "Name a file, or pipe it to `engram ingest -`.");
}

export function inMemory(bytes: Buffer): ByteRange {
  return { size: bytes.length, read: (into, position) => bytes.copy(into, 0, position) };
}

export function firstBytesOf(range: ByteRange, most: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.min(most, range.size));
  return bytes.subarray(0, range.read(bytes, 0));
}
