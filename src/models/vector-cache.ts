import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dropSegment, segmentPrefix } from "../catalog/cache-folder.ts";
import { CacheDamaged, PieceReader, PieceWriter, type Place } from "../catalog/pieces.ts";
import { EngramError, unlessFailing } from "../errors.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { prepareCache, uniqueWord } from "../store/scratch.ts";
import { type Store, storeAt } from "../store/stores.ts";
import { nameHash } from "../text/hash.ts";
import type { EntryVectors } from "./vectors.ts";

/** Raise it with any change to how entries are cut into sections, embedded or saved. */
const VECTOR_FORMAT = 1;
const FILE_PREFIX = "vectors-";
const MOST_FILES = 16;
const FOREIGN_FILE_LIFE_MS = 30 * 24 * 3_600_000;

type Contents = Record<"keys" | "ends" | "scales" | "values", Place>;

const opened = new Map<string, VectorCache>();

/** A store's vectors, which a long-running process keeps in memory between calls. */
export function vectorCacheOf(store: Store, home: string, fingerprint: string): VectorCache {
  // The segments' prefix ties the name to this very folder, so vectors that came with a clone are never read.
  const prefix = `${FILE_PREFIX}${nameHash([VECTOR_FORMAT, segmentPrefix(store), fingerprint].join("\0"))}-`;
  let cache = opened.get(store.entries);
  if (cache?.prefix !== prefix) {
    cache = new VectorCache(prefix, store.scope === "personal" ? [store] : [store, storeAt(home, "personal")]);
    opened.set(store.entries, cache);
  }
  return cache;
}

export function deleteVectors(store: Store): void {
  for (const path of vectorFiles(store, FILE_PREFIX)) dropSegment(path);
}

/** Vectors by the hash of an entry's text, in immutable files. Losing any of them costs only time. */
class VectorCache {
  readonly prefix: string;
  readonly entries = new Map<number, EntryVectors>();
  /** The first that can be written takes new files: embedding a read-only checkout on every run would take minutes. */
  private readonly holders: Store[];
  private readonly files = new Set<string>();
  private unsaved: number[] = [];

  constructor(prefix: string, holders: Store[]) {
    this.prefix = prefix;
    this.holders = holders;
  }

  /** Takes in the files that have appeared since the last call. */
  load(): void {
    for (const path of this.holders.flatMap((holder) => vectorFiles(holder, this.prefix))) {
      if (this.files.has(path)) continue;
      try {
        unlessFailing(() => this.decode(readFileSync(path)));
        this.files.add(path);
      } catch (error) {
        if (!(error instanceof CacheDamaged)) throw error;
        dropSegment(path);
      }
    }
  }

  add(key: number, vectors: EntryVectors): void {
    this.entries.set(key, vectors);
    this.unsaved.push(key);
  }

  /** Saves what was added. When files or outdated vectors pile up, one file with the `inUse` keys replaces them all. */
  save(inUse: Set<number>): void {
    if (this.unsaved.length === 0) return;
    const compacts = this.files.size >= MOST_FILES || this.entries.size > 2 * inUse.size;
    if (compacts) for (const key of this.entries.keys()) if (!inUse.has(key)) this.entries.delete(key);
    const bytes = this.encode(compacts ? [...this.entries.keys()] : this.unsaved);
    const replaced = compacts ? [...this.files] : [];
    this.unsaved = [];
    if (!this.holders.some((holder) => this.write(holder, bytes))) return;
    for (const path of replaced) {
      dropSegment(path);
      this.files.delete(path);
    }
  }

  private write(holder: Store, bytes: Uint8Array): boolean | undefined {
    try {
      return unlessFailing(() => {
        const path = join(prepareCache(holder), this.prefix + uniqueWord());
        writeFileAtomic(path, bytes);
        this.files.add(path);
        for (const other of vectorFiles(holder, FILE_PREFIX)) {
          const isOld = !other.includes(this.prefix) && Date.now() - lstatSync(other).mtimeMs > FOREIGN_FILE_LIFE_MS;
          if (isOld) dropSegment(other);
        }
        return true;
      });
    } catch (error) {
      // A link or a file stands where the cache folder belongs.
      if (error instanceof EngramError) return false;
      throw error;
    }
  }

  private encode(keys: number[]): Uint8Array {
    const all = keys.map((key) => this.entries.get(key) as EntryVectors);
    const writer = new PieceWriter();
    const ends = new Uint32Array(all.length);
    for (const [at, { scales }] of all.entries()) ends[at] = (ends[at - 1] ?? 0) + scales.length - 1;
    return writer.finish({
      keys: writer.add(new Float64Array(keys)),
      ends: writer.add(ends),
      scales: writer.add(new Float32Array(all.flatMap(({ scales }) => [...scales]))),
      values: writer.add(Buffer.concat(all.map(({ values: v }) => new Uint8Array(v.buffer, v.byteOffset, v.length)))),
    } satisfies Contents);
  }

  private decode(bytes: Uint8Array): void {
    const reader = new PieceReader(bytes);
    const contents = reader.contents<Contents>();
    const [keyBytes, scaleBytes, valueBytes] = [
      reader.bytes(contents.keys),
      reader.bytes(contents.scales),
      reader.bytes(contents.values),
    ];
    const ends = reader.integers(contents.ends);
    const keys = new Float64Array(keyBytes.buffer, keyBytes.byteOffset, ends.length);
    const scales = new Float32Array(scaleBytes.buffer, scaleBytes.byteOffset, scaleBytes.length / 4);
    const values = new Int8Array(valueBytes.buffer, valueBytes.byteOffset, valueBytes.length);
    const width = values.length / (scales.length - keys.length);
    keys.forEach((key, at) => {
      // In sections. Each entry has one scale more than it has sections.
      const [start, end] = [ends[at - 1] ?? 0, ends[at] as number];
      this.entries.set(key, {
        scales: scales.subarray(start + at, end + at + 1),
        values: values.subarray(start * width, end * width),
      });
    });
  }
}

function vectorFiles({ cache }: Store, prefix: string): string[] {
  const found = unlessFailing(() =>
    lstatSync(cache).isDirectory() ? readdirSync(cache, { withFileTypes: true }) : [],
  );
  return (found ?? [])
    .filter((file) => file.isFile() && file.name.startsWith(prefix))
    .map(({ name }) => join(cache, name));
}
