import { EngramError, systemCode } from "../errors.ts";
import { readStream } from "../store/read-stream.ts";
import { decodeText, encodingOf } from "../text/decode.ts";
import { contentHash } from "../text/sha256.ts";
import { firstBytesOf, inMemory, openFile } from "./byte-range.ts";
import { type Content, contentOf } from "./content.ts";
import { finished } from "./finish.ts";
import { FORMAT_NAMES, formatNamed, recognise } from "./formats.ts";
import { INGEST_LIMITS, inMebibytes } from "./limits.ts";
import type { Listening } from "./listening.ts";
import type { Findings } from "./proposal.ts";
import { tooLarge, unreadable } from "./refusals.ts";
import type { Source, StdinSource } from "./source.ts";

const OPENING_BYTES = 64 * 1024;

export interface Reading extends Findings {
  /** Missing for a file of no known format that a folder walk came across. */
  format?: string;
  /** SHA-256 of the LF-normalised text, or of the bytes of a transcript or binary file. */
  hash: string;
  warnings: string[];
}

/** Turns one source into proposals. Whatever is wrong with it is an `EngramError`. Secrets are not yet redacted. */
export async function readSource(source: Source, as?: string, listening?: Listening): Promise<Reading> {
  if (as !== undefined && !formatNamed(as)) {
    throw new EngramError("usage", `There is no format called ${as}.`, `Use one of ${FORMAT_NAMES.join(", ")}.`);
  }
  try {
    if (source.kind === "stdin")
      return await readContent(contentOf(source, inMemory(await pipedBytes(source))), as, listening);
    if (source.kind === "url") {
      const { bytes, mediaType } = await (await import("./url/download.ts")).download(source);
      return await readContent(contentOf(source, inMemory(bytes), mediaType), as, listening);
    }
    const file = openFile(source.path);
    return await readContent(contentOf(source, file), as, listening).finally(file.close);
  } catch (cause) {
    if (cause instanceof EngramError || !(cause instanceof Error)) throw cause;
    const code = systemCode(cause);
    if (code)
      throw unreadable(source.name, `it cannot be opened (${code})`, "Check its path and permissions.", { cause });
    // Each parsing library has errors of its own for a damaged file.
    throw unreadable(source.name, `it seems damaged (${cause.message})`, "Save or export it again.", { cause });
  }
}

async function readContent(content: Content, as?: string, listening?: Listening): Promise<Reading> {
  const { source, path, mediaType } = content;
  const format = as ? formatNamed(as) : recognise(path, openingOf(content), mediaType);
  if (!format) {
    const skipped = "it is in no format that engram reads";
    if (source.kind === "file" && source.walked) return { hash: "", proposals: [], skipped, warnings: [] };
    throw unreadable(source.name, skipped, `Name its format with --as: ${FORMAT_NAMES.join(", ")}.`);
  }
  const findings = finished(source.name, await (await format.load()).read(content, listening));
  const text = format.streamed ? undefined : decodeText(content.bytes());
  const hash = text === undefined ? content.byteHash() : contentHash(text);
  return { ...findings, format: format.name, hash, ...(text?.trim() === "" && { skipped: "it is empty" }) };
}

/** Leniently decoded, since it may be binary or end inside a character. */
function openingOf({ range }: Content): string {
  const bytes = firstBytesOf(range, OPENING_BYTES);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

async function pipedBytes({ name, stream }: StdinSource): Promise<Buffer> {
  const bytes = await readStream(stream, INGEST_LIMITS.sourceBytes);
  if (bytes) return bytes;
  throw tooLarge(name, `it is larger than ${inMebibytes(INGEST_LIMITS.sourceBytes)}`);
}
