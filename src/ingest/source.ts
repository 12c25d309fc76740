import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { EngramError } from "../errors.ts";
import { nameHash } from "../text/hash.ts";

interface Named {
  /** Safe to record: it holds no absolute path and no credentials. */
  name: string;
}

export interface FileSource extends Named {
  kind: "file";
  path: string;
  /** The project's folder, which names are relative to. */
  root: string;
  inside: boolean;
  /** The path below the folder that was walked, when it was not named itself. */
  walked?: string;
}

export interface UrlSource extends Named {
  kind: "url";
  /** As it was typed, so never to be recorded or shown. */
  url: string;
}

export interface StdinSource extends Named {
  kind: "stdin";
  stream: AsyncIterable<Uint8Array>;
}

export type Source = FileSource | UrlSource | StdinSource;

/** Bytes that can be read at any position, from a file or from memory. */
export interface ByteRange {
  size: number;
  read(into: Buffer, position: number): number;
}

/** Both paths are real paths. */
export function fileSource(path: string, root: string): FileSource {
  const below = relative(root, path);
  const inside = !isAbsolute(below) && below.split(sep)[0] !== "..";
  // The hash keeps apart two files of one name without telling where they are.
  const name = inside
    ? below.replaceAll(sep, "/")
    : `external:${nameHash(dirname(path)).slice(0, 8)}/${basename(path)}`;
  return { kind: "file", name, path, root, inside };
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

export function unreadable(name: string, cause: string, hint: string, options?: ErrorOptions): EngramError {
  return new EngramError("unreadable", `${name} cannot be ingested: ${cause}.`, hint, options);
}

export function tooLarge(name: string, cause: string): EngramError {
  return new EngramError("refused", `${name} cannot be ingested: ${cause}.`, "Split it, or ingest only a part.");
}
