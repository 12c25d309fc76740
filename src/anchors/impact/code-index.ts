import { join } from "node:path";
import { type CacheStorage, FileCache, stampOf } from "../cache.ts";
import type { ModuleName } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { readOne, type Snapshot } from "../snapshot.ts";
import { type Facts, factsOf } from "./facts.ts";

/** The facts of a work tree's source files. A file is parsed only if it holds a word that is asked about. */
export class CodeIndex {
  readonly #snapshot: Snapshot;
  readonly #cache: FileCache<{ stamp: string; facts: Facts }>;
  readonly #facts = new Map<string, Facts>();

  constructor(snapshot: Snapshot, storage: CacheStorage) {
    this.#snapshot = snapshot;
    this.#cache = new FileCache(storage, "impact-v1", snapshot.root);
  }

  /** Facts of at least the files that hold one of `words` or that `alsoWanted` picks, ordered by path. */
  async filesWith(words: string[], alsoWanted: (path: string) => boolean = () => false): Promise<[string, Facts][]> {
    const paths = (await this.#snapshot.list()).filter(languageOf).sort();
    const stamps = new Map<string, string | undefined>();
    for (const path of paths) {
      if (this.#facts.has(path)) continue;
      const stamp = stampOf(join(this.#snapshot.root, path));
      const cached = this.#cache.get(path);
      if (cached && cached.stamp === stamp) this.#facts.set(path, cached.facts);
      else stamps.set(path, stamp);
    }
    for await (const [path, contents] of this.#snapshot.read([...stamps.keys()])) {
      const language = languageOf(path);
      if (!language || "problem" in contents) continue;
      if (!alsoWanted(path) && !words.some((word) => contents.text.includes(word))) continue;
      const facts = await factsOf(contents.text, language);
      if (!facts) continue;
      this.#facts.set(path, facts);
      const stamp = stamps.get(path);
      if (stamp) this.#cache.set(path, { stamp, facts });
    }
    this.#cache.save();
    return paths.flatMap((path) => {
      const facts = this.#facts.get(path);
      return facts ? [[path, facts] satisfies [string, Facts]] : [];
    });
  }

  async moduleName(path: string): Promise<ModuleName | undefined> {
    return languageOf(path)?.moduleName(path, async (other) => {
      const contents = await readOne(this.#snapshot, other);
      return "text" in contents ? contents.text : undefined;
    });
  }
}
