import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/**
 * A cache file is a run of pieces, each read alone by its place in the file:
 *
 *   [ length | checksum | bytes, padded to 8 ]  [ … ]  [ start of the last piece | 0 ]
 *
 * The last piece is the table of contents. A piece ends where the next begins.
 */
export type Place = [start: number, end: number];

const HEADER_BYTES = 8;

export class CacheDamaged extends Error {}

export class PieceWriter {
  private bytes = new Uint8Array(1 << 16);
  private words = new Uint32Array(this.bytes.buffer);
  /** Where the next piece will start. */
  position = 0;

  add(content: ArrayBufferView | string): Place {
    const source =
      typeof content === "string"
        ? Buffer.from(content)
        : new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    const start = this.position;
    const end = start + HEADER_BYTES + Math.ceil(source.length / 8) * 8;
    this.reserve(end + HEADER_BYTES);
    this.bytes.set(source, start + HEADER_BYTES);
    this.words[start / 4] = source.length;
    this.words[start / 4 + 1] = checksum(this.words, start / 4, end / 4, start);
    this.position = end;
    return [start, end];
  }

  finish(contents: unknown): Uint8Array {
    const [start, end] = this.add(JSON.stringify(contents));
    this.words[end / 4] = start;
    return this.bytes.subarray(0, end + HEADER_BYTES);
  }

  private reserve(size: number): void {
    if (size <= this.bytes.length) return;
    const larger = new Uint8Array(size * 2);
    larger.set(this.bytes);
    this.bytes = larger;
    this.words = new Uint32Array(larger.buffer);
  }
}

export class PieceReader {
  private readonly source: number | Uint8Array;
  private readonly size: number;

  /** Reads from a path, or from the bytes of a segment that could not be saved. */
  constructor(source: string | Uint8Array) {
    this.source = typeof source === "string" ? openSync(source, "r") : source;
    this.size = typeof this.source === "number" ? fstatSync(this.source).size : this.source.length;
  }

  contents<T>(): T {
    const end = this.size - HEADER_BYTES;
    const [start = 0] = new Uint32Array(this.raw([end, this.size]));
    return this.json([start, end]);
  }

  /** `verify` may be false only for bytes that are compared with the truth before they count. */
  bytes(place: Place, verify = true): Buffer<ArrayBuffer> {
    const buffer = this.raw(place);
    const words = new Uint32Array(buffer);
    const [length = 0, expected] = words;
    if (length > buffer.byteLength - HEADER_BYTES) throw new CacheDamaged();
    if (verify && expected !== checksum(words, 0, words.length, place[0])) throw new CacheDamaged();
    return Buffer.from(buffer, HEADER_BYTES, length);
  }

  text(place: Place, verify = true): string {
    return this.bytes(place, verify).toString();
  }

  json<T>(place: Place): T {
    return JSON.parse(this.text(place));
  }

  integers(place: Place): Uint32Array {
    const { buffer, byteOffset, length } = this.bytes(place);
    return new Uint32Array(buffer, byteOffset, length / 4);
  }

  close(): void {
    if (typeof this.source === "number") closeSync(this.source);
  }

  private raw([start, end]: Place): ArrayBuffer {
    const length = end - start;
    if (start < 0 || length < HEADER_BYTES || length % 8 !== 0 || end > this.size) throw new CacheDamaged();
    const target = Buffer.allocUnsafeSlow(length);
    if (typeof this.source !== "number") target.set(this.source.subarray(start, end));
    else if (readSync(this.source, target, 0, length, start) !== length) throw new CacheDamaged();
    return target.buffer;
  }
}

/** Covers the piece's place, length and bytes. Written out because node:zlib's crc32 takes 5 ms to load. */
function checksum(words: Uint32Array, from: number, to: number, start: number): number {
  let sum = ~start ^ (words[from] as number);
  for (let at = from + 2; at < to; at++)
    sum = Math.imul((sum << 13) | (sum >>> 19), 0x9e3779b1) ^ (words[at] as number);
  return sum >>> 0;
}
