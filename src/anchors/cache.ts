import { statSync } from "node:fs";
import { hash32 } from "../text/hash.ts";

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
      orNothing(() => this.#storage.write(name, `${hash32(this.#salt + name + json)}\n${json}`));
    }
    this.#edited.clear();
  }

  #shardName(path: string): string {
    return `${this.#name}-${hash32(path) % SHARDS}`;
  }

  #shard(name: string): Map<string, T> {
    const shard = this.#shards.get(name) ?? orNothing(() => this.#load(name)) ?? new Map<string, T>();
    this.#shards.set(name, shard);
    return shard;
  }

  #load(name: string): Map<string, T> | undefined {
    const [sum, json = ""] = this.#storage.read(name)?.split("\n") ?? [];
    return sum === String(hash32(this.#salt + name + json)) ? new Map(JSON.parse(json)) : undefined;
  }
}

function orNothing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
