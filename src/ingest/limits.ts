const MIB = 2 ** 20;

export const INGEST_LIMITS = {
  /** Transcripts are streamed, and have no limit. */
  sourceBytes: 64 * MIB,
  htmlBytes: 8 * MIB,
  unpackedBytes: 128 * MIB,
  archiveFiles: 50_000,
  pdfPages: 2000,
  transcriptLineBytes: 8 * MIB,
  urlBytes: 16 * MIB,
  urlMilliseconds: 30_000,
  urlRedirects: 5,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
