import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import type { Problem } from "../entry/problem.ts";
import { systemCode } from "../errors.ts";
import { decodeText, encodingOf, type TextEncoding } from "../text/decode.ts";

/** A file's text, and what it takes to write it back the way it was saved. */
export interface TextFile {
  text: string;
  encoding: TextEncoding;
  byteOrderMark: boolean;
}

// Non-blocking, so that opening a FIFO does not wait for a writer.
const PLAIN_FILE_ONLY = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

export const NOT_REGULAR: Problem = {
  code: "not_regular_file",
  message: "it is a link or special file, which engram does not read",
  hint: "Put the real file there.",
};

/** Reads a file that may have come with a clone. Gives undefined when it is not there. */
export function readTextFile(path: string, limit: number): TextFile | Problem | undefined {
  let descriptor: number | undefined;
  try {
    // Windows has no O_NOFOLLOW.
    if (!constants.O_NOFOLLOW && lstatSync(path).isSymbolicLink()) return NOT_REGULAR;
    descriptor = openSync(path, PLAIN_FILE_ONLY);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return NOT_REGULAR;
    if (stats.size > limit) return tooLarge(limit);
    const bytes = Buffer.allocUnsafe(stats.size);
    return decodeFile(bytes.subarray(0, readSync(descriptor, bytes, 0, stats.size, 0)));
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    if (code === "ELOOP") return NOT_REGULAR;
    return { code: "file_unreadable", message: `it cannot be read (${code})`, hint: "Check its permissions." };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function tooLarge(limit: number): Problem {
  return { code: "file_too_large", message: `it is larger than ${limit / 2 ** 20} MiB`, hint: "Split or shorten it." };
}

export function decodeFile(bytes: Uint8Array): TextFile | Problem {
  const text = decodeText(bytes);
  if (text === undefined || text.includes("\0")) {
    const lines = Buffer.from(bytes).toString("latin1").split("\n");
    const line = lines.findIndex((each) => decodeText(Buffer.from(each, "latin1"))?.includes("\0") !== false) + 1;
    return { code: "encoding_invalid", line, message: "its bytes are not valid UTF-8 text", hint: "Save it as UTF-8." };
  }
  const encoding = encodingOf(bytes);
  return { text, encoding, byteOrderMark: encoding !== "utf-8" || bytes.length > Buffer.byteLength(text) };
}

/** The bytes of `text`, encoded as `like` was. */
export function encodeFile(text: string, like?: TextFile): Uint8Array {
  const marked = like?.byteOrderMark ? `\ufeff${text}` : text;
  if (!like || like.encoding === "utf-8") return Buffer.from(marked);
  const bytes = Buffer.from(marked, "utf16le");
  return like.encoding === "utf-16be" ? bytes.swap16() : bytes;
}
