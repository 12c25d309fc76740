import { createHash } from "node:crypto";
import { EngramError, systemCode } from "../errors.ts";
import { decodeText, encodingOf } from "../text/decode.ts";
import { contentHash } from "../text/sha256.ts";
import { type Content, contentOf } from "./content.ts";
import { finished } from "./finish.ts";
import { FORMAT_NAMES, formatNamed, recognise } from "./formats.ts";
import { INGEST_LIMITS, inMebibytes } from "./limits.ts";
import type { Findings } from "./proposal.ts";
import { firstBytesOf, inMemory, openFile, type Source, type StdinSource, tooLarge, unreadable } from "./source.ts";

const OPENING_BYTES = 64 * 1024;
const HASH_CHUNK_BYTES = 2 ** 20;

export interface Reading extends Findings {
  /** Missing for a file of no known format that a folder walk came across. */
  format?: string;
  /** SHA-256 of the LF-normalised text, or of the bytes of a transcript or binary file. */
  hash: string;
  warnings: string[];
}

/** Turns one source into proposals. Whatever is wrong with it is an `EngramError`. Secrets are not yet redacted. */
export async function readSource(source: Source, as?: string): Promise<Reading> {
  if (as !== undefined && !formatNamed(as)) {
    throw new EngramError("usage", `There is no format called ${as}.`, `Use one of ${FORMAT_NAMES.join(", ")}.`);
  }
  try {
    if (source.kind === "stdin") return await readContent(contentOf(source, inMemory(await drain(source))), as);
    if (source.kind === "url") {
      const { bytes, mediaType } = await (await import("./url/download.ts")).download(source);
      return await readContent(contentOf(source, inMemory(bytes), mediaType), as);
    }
    const file = openFile(source.path);
    return await readContent(contentOf(source, file), as).finally(file.close);
  } catch (cause) {
    if (cause instanceof EngramError || !(cause instanceof Error)) throw cause;
    const code = systemCode(cause);
    if (code)
      throw unreadable(source.name, `it cannot be opened (${code})`, "Check its path and permissions.", { cause });
    // Each parsing library has errors of its own for a damaged file.
    throw unreadable(source.name, `it seems damaged (${cause.message})`, "Save or export it again.", { cause });
  }
}

async function readContent(content: Content, as?: string): Promise<Reading> {
  const { source, path, mediaType } = content;
  const format = as ? formatNamed(as) : recognise(path, openingOf(content), mediaType);
  if (!format) {
    const skipped = "it is in no format that engram reads";
    if (source.kind === "file" && source.walked) return { hash: "", proposals: [], skipped, warnings: [] };
    throw unreadable(source.name, skipped, `Name its format with --as: ${FORMAT_NAMES.join(", ")}.`);
  }
  const findings = finished(source.name, await (await format.load()).read(content));
  const text = format.name === "transcript" ? undefined : decodeText(content.bytes());
  return { ...findings, format: format.name, hash: text === undefined ? hashOfBytes(content) : contentHash(text) };
}

/** Leniently decoded, since it may be binary or end inside a character. */
function openingOf({ range }: Content): string {
  const bytes = firstBytesOf(range, OPENING_BYTES);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function hashOfBytes({ range }: Content): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(HASH_CHUNK_BYTES);
  for (let at = 0; at < range.size; at += chunk.length) hash.update(chunk.subarray(0, range.read(chunk, at)));
  return hash.digest("hex");
}

async function drain({ name, stream }: StdinSource): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > INGEST_LIMITS.sourceBytes)
      throw tooLarge(name, `it is larger than ${inMebibytes(INGEST_LIMITS.sourceBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
