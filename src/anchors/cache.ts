import { statSync } from "node:fs";

/** Where caches are kept. Names are short and safe as file names. Either call may fail: that only costs time. */
export interface CacheStorage {
  read(name: string): string | undefined;
  write(name: string, text: string): void;
}

const SHARDS = 32;

/** Values by file path, spread over a few records so that looking up one file reads little. */
export class FileCache<T> {
  readonly #shards = new Map<string, Map<string, T>>();
  readonly #edited = new Set<string>();
  readonly #storage: CacheStorage;
  readonly #name: string;
  /** Ties records to this folder, so that ones which came with a clone fail their checksum. */
  readonly #salt: string;

  constructor(storage: CacheStorage, name: string, root: string) {
    this.#storage = storage;
    this.#name = name;
    this.#salt = String(statSync(root).ino);
  }

  get(path: string): T | undefined {
    return this.#shard(this.#shardName(path)).get(path);
  }

  set(path: string, value: T): void {
    this.#shard(this.#shardName(path)).set(path, value);
    this.#edited.add(this.#shardName(path));
  }

  save(): void {
    for (const name of this.#edited) {
      const json = JSON.stringify([...this.#shard(name)]);
      orNothing(() => this.#storage.write(name, `${checksum(this.#salt + name + json)}\n${json}`));
    }
    this.#edited.clear();
  }

  #shardName(path: string): string {
    return `${this.#name}-${checksum(path) % SHARDS}`;
  }

  #shard(name: string): Map<string, T> {
    const shard = this.#shards.get(name) ?? orNothing(() => this.#load(name)) ?? new Map<string, T>();
    this.#shards.set(name, shard);
    return shard;
  }

  #load(name: string): Map<string, T> | undefined {
    const [sum, json = ""] = this.#storage.read(name)?.split("\n") ?? [];
    return sum === String(checksum(this.#salt + name + json)) ? new Map(JSON.parse(json)) : undefined;
  }
}

export const NO_FILE = "none";

/**
 * A text that changes whenever the file does. Undefined while the file is so new that a second write could get the
 * same timestamp (git's "racily clean" case), so take it before reading the file, or say when reading began.
 */
export function stampOf(file: string, readAt = Date.now()): string | undefined {
  const stats = orNothing(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats) return NO_FILE;
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // Whole seconds betray a coarse file system; FAT counts in twos. Others tick at least every 16 ms.
  const tick = (time: number): number => (time % 1000 === 0 ? 2100 : 40);
  const isRacy = (time: number): boolean => time > readAt - tick(time) && time < Date.now() + tick(time);
  return isRacy(mtimeMs) || isRacy(ctimeMs) ? undefined : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** FNV-1a: loading node:crypto would cost more than the whole lookup. */
function checksum(text: string): number {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 0;
}

function orNothing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
