import { posix, sep } from "node:path";
import { decodeFile } from "../store/read-file.ts";
import { INGEST_LIMITS, inMebibytes } from "./limits.ts";
import { type ByteRange, firstBytesOf, type Source, tooLarge, unreadable } from "./source.ts";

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
}

export function contentOf(source: Source, range: ByteRange, mediaType?: string): Content {
  const path = pathOf(source);
  let bytes: Buffer | undefined;
  let text: string | undefined;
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
  };
  return content;
}

export function refuseLarger({ source, range }: Content, limit: number): void {
  if (range.size > limit) throw tooLarge(source.name, `it is larger than ${inMebibytes(limit)}`);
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
