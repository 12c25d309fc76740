import { Unzip, UnzipInflate } from "fflate";
import type { Content } from "./content.ts";
import { INGEST_LIMITS, inMebibytes } from "./limits.ts";
import { tooLarge, unreadable } from "./refusals.ts";

/** Deflate expands at most about a thousandfold, so one step cannot pass the limit by much. */
const STEP_BYTES = 16 * 1024;

/** The wanted files of a ZIP archive, in memory. It counts what really comes out, since stated sizes can lie. */
export function unpack(content: Content, wanted: RegExp): Map<string, Buffer> {
  const { name } = content.source;
  const bytes = content.bytes();
  if (bytes.toString("latin1", 0, 2) !== "PK")
    throw unreadable(name, "it is not a ZIP archive inside", "Export it again.");
  if (((bytes[6] ?? 0) & 1) === 1) throw unreadable(name, "it is encrypted", "Save a copy without a password.");
  const { unpackedBytes, archiveFiles } = INGEST_LIMITS;
  const files = new Map<string, Buffer>();
  let count = 0;
  let size = 0;
  let failure: Error | undefined;
  const unzip = new Unzip((file) => {
    if (++count > archiveFiles) failure ??= tooLarge(name, `it holds more than ${archiveFiles} files`);
    if (failure || !wanted.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, final) => {
      size += chunk?.length ?? 0;
      if (size > unpackedBytes) failure ??= tooLarge(name, `it unpacks to more than ${inMebibytes(unpackedBytes)}`);
      failure ??= error ?? undefined;
      if (failure) return;
      chunks.push(chunk);
      if (final) files.set(file.name.replaceAll("\\", "/"), Buffer.concat(chunks));
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    unzip.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    if (failure) throw failure;
  }
  return files;
}
