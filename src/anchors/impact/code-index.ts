import { join } from "node:path";
import { type CacheStorage, FileCache } from "../cache.ts";
import type { ModuleName } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { readOne, type Snapshot } from "../snapshot.ts";
import { stampOf } from "../stamp.ts";
import { type Facts, factsOf } from "./facts.ts";

const MAX_CHARACTERS_KEPT = 100_000_000;

/** The facts of a work tree's source files. A file is parsed only if it holds a word that is asked about. */
export class CodeIndex {
  readonly #snapshot: Snapshot;
  readonly #cache: FileCache<{ stamp: string; facts: Facts }>;
  readonly #facts = new Map<string, Facts>();
  /** Texts are kept while there is room, since each further depth asks about other words. */
  readonly #unparsed = new Map<string, string>();
  #room = MAX_CHARACTERS_KEPT;

  constructor(snapshot: Snapshot, storage: CacheStorage) {
    this.#snapshot = snapshot;
    this.#cache = new FileCache(storage, "impact-v1", snapshot.root);
  }

  /** Facts of at least the files that hold one of `words` or that `alsoWanted` picks, ordered by path. */
  async filesWith(words: string[], alsoWanted: (path: string) => boolean = () => false): Promise<[string, Facts][]> {
    const paths = (await this.#snapshot.list()).filter(languageOf).sort();
    const isWanted = (path: string, text: string): boolean =>
      alsoWanted(path) || words.some((word) => text.includes(word));
    const unread = new Map<string, string | undefined>();
    for (const path of words.length > 0 ? paths : paths.filter(alsoWanted)) {
      const kept = this.#unparsed.get(path);
      if (this.#facts.has(path) || (kept !== undefined && !isWanted(path, kept))) continue;
      const stamp = stampOf(join(this.#snapshot.root, path));
      const cached = this.#cache.get(path);
      if (cached && cached.stamp === stamp) this.#facts.set(path, cached.facts);
      else unread.set(path, stamp);
    }
    for await (const [path, contents] of this.#snapshot.read([...unread.keys()])) {
      if ("problem" in contents) continue;
      if (isWanted(path, contents.text)) await this.#parse(path, contents.text, unread.get(path));
      else if (this.#room > 0) {
        this.#room -= contents.text.length;
        this.#unparsed.set(path, contents.text);
      }
    }
    this.#cache.save();
    return paths.flatMap((path) => {
      const facts = this.#facts.get(path);
      return facts ? [[path, facts] satisfies [string, Facts]] : [];
    });
  }

  async #parse(path: string, text: string, stamp: string | undefined): Promise<void> {
    const language = languageOf(path);
    const facts = language && (await factsOf(text, language));
    if (!facts) return;
    this.#facts.set(path, facts);
    if (stamp) this.#cache.set(path, { stamp, facts });
  }

  async moduleName(path: string): Promise<ModuleName | undefined> {
    return languageOf(path)?.moduleName(path, async (other) => {
      const contents = await readOne(this.#snapshot, other);
      return "text" in contents ? contents.text : undefined;
    });
  }
}
