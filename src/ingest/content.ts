import { createHash } from "node:crypto";
import { posix, sep } from "node:path";
import { decodeFile } from "../store/read-file.ts";
import { type ByteRange, firstBytesOf } from "./byte-range.ts";
import { INGEST_LIMITS, inMebibytes } from "./limits.ts";
import { tooLarge, unreadable } from "./refusals.ts";
import type { Source } from "./source.ts";

const HASH_CHUNK_BYTES = 2 ** 20;

/** An opened source, as readers see it. */
export interface Content {
  source: Source;
  /** With forward slashes; empty for standard input. For recognition only. */
  path: string;
  /** The file's name without its ending. */
  stem: string;
  /** The Content-Type of a download. */
  mediaType?: string;
  range: ByteRange;
  bytes(): Buffer;
  text(): string;
  /** SHA-256 of the bytes, however many. */
  byteHash(): string;
}

export function contentOf(source: Source, range: ByteRange, mediaType?: string): Content {
  const path = pathOf(source);
  let bytes: Buffer | undefined;
  let text: string | undefined;
  let hash: string | undefined;
  const content: Content = {
    source,
    path,
    stem: posix.parse(path).name.normalize("NFC"),
    mediaType,
    range,
    bytes() {
      refuseLarger(content, INGEST_LIMITS.sourceBytes);
      bytes ??= firstBytesOf(range, range.size);
      return bytes;
    },
    text() {
      text ??= decoded(source.name, content.bytes());
      return text;
    },
    byteHash() {
      hash ??= hashOfBytes(range);
      return hash;
    },
  };
  return content;
}

export function refuseLarger({ source, range }: Content, limit: number): void {
  if (range.size > limit) throw tooLarge(source.name, `it is larger than ${inMebibytes(limit)}`);
}

function hashOfBytes(range: ByteRange): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(HASH_CHUNK_BYTES);
  for (let at = 0; at < range.size; at += chunk.length) hash.update(chunk.subarray(0, range.read(chunk, at)));
  return hash.digest("hex");
}

function pathOf(source: Source): string {
  if (source.kind === "file") return source.path.replaceAll(sep, "/");
  return source.kind === "url" ? new URL(source.name).pathname : "";
}

function decoded(name: string, bytes: Buffer): string {
  const file = decodeFile(bytes);
  if (!("code" in file)) return file.text;
  if (bytes.includes(0)) {
    throw unreadable(name, "it is a binary file, or UTF-16 without a byte-order mark", "Save its text as UTF-8.");
  }
  throw unreadable(name, `at line ${file.line}, ${file.message}`, file.hint);
}
