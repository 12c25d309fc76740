import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { EngramError } from "../../errors.ts";
import { formatSpec } from "../anchor.ts";
import type { CacheStorage } from "../cache.ts";
import { nearest, offer } from "../nearest.ts";
import { resolveTarget } from "../resolve.ts";
import { type Snapshot, workTreeSnapshot } from "../snapshot.ts";
import { symbolName } from "../spec.ts";
import { lastName, symbolsNamed } from "../syntax/definitions.ts";
import { CodeIndex } from "./code-index.ts";
import { callersOf, importersOf, type Place, type Reference } from "./references.ts";

export interface Impact {
  /** The file asked about, or every definition of the symbol. */
  subjects: Place[];
  definitions: (Place & { line: number })[];
  importers: (Reference & { depth: number })[];
  callers: (Reference & { depth: number })[];
}

interface ImpactOptions {
  storage: CacheStorage;
  /** 1 is direct importers and callers. */
  depth?: number;
  cwd?: string;
}

/** Where a path, `path#Symbol` or bare symbol is defined, and what imports and calls it, going by syntax alone. */
export async function impactOf(
  root: string,
  query: string,
  { storage, depth = 1, cwd = root }: ImpactOptions,
): Promise<Impact> {
  const snapshot = workTreeSnapshot(root);
  if ((await snapshot.list()).length === 0) {
    throw new EngramError("refused", `Git lists no files in ${root}.`, "Impact needs a git repository.");
  }
  const index = new CodeIndex(snapshot, storage);
  const subjects = await subjectsOf(snapshot, index, query, cwd);
  const files = new Map(await index.filesWith([], (path) => subjects.some((subject) => subject.path === path)));
  const definitions = subjects.flatMap(({ path, symbol }) =>
    (files.get(path)?.definitions ?? [])
      .filter((found) => (symbol ?? found.symbol) === found.symbol)
      .map((found) => ({ path, ...found })),
  );
  const importers = await spread(subjects, depth, (places) => importersOf(index, places));
  const called = definitions.map(({ path, symbol }) => ({ path, symbol }));
  const wholeFile = subjects.find(({ symbol }) => symbol === undefined)?.path;
  // For a whole file, calls between its own symbols and calls that only share a method's name would drown the rest.
  const isRelevant = ({ path, byNameOnly }: Reference): boolean =>
    wholeFile === undefined || (path !== wholeFile && !byNameOnly);
  const callers = await spread(
    called,
    depth,
    async (places) => (await callersOf(index, places)).filter(isRelevant),
    true,
  );
  // One line can hold two calls.
  const distinct = new Map(callers.map((caller) => [JSON.stringify(caller), caller]));
  return { subjects, definitions, importers, callers: [...distinct.values()] };
}

async function subjectsOf(snapshot: Snapshot, index: CodeIndex, query: string, cwd: string): Promise<Place[]> {
  const name = symbolName(query);
  const isOnDisk = [cwd, snapshot.root]
    .map((base) => resolve(base, query))
    .some((file) => existsSync(file) && statSync(file).isFile());
  if (isOnDisk || name === "" || /[/\\]|[^.]#/.test(query)) {
    const { path, symbol } = (await resolveTarget(snapshot, query, cwd)).target;
    return [{ path, symbol }];
  }
  const subjects = (await index.filesWith([lastName(name)])).flatMap(([path, { definitions }]) =>
    symbolsNamed(name, [...new Set(definitions.map(({ symbol }) => symbol))]).map((symbol) => ({ path, symbol })),
  );
  if (subjects.length > 0) return subjects;
  const start = lastName(name).slice(0, 4);
  const symbols = (await index.filesWith([start])).flatMap(([, { definitions }]) =>
    definitions.map(({ symbol }) => symbol),
  );
  const similar = nearest(
    name,
    [...new Set(symbols.filter((symbol) => symbol.includes(start))), ...(await snapshot.list())],
    0.4,
  );
  throw new EngramError(
    "not_found",
    `No file or symbol is named ${query}.`,
    offer(similar, "Give a path, a symbol, or path#Symbol."),
  );
}

/** Breadth first, visiting each place once. */
async function spread(
  start: Place[],
  maxDepth: number,
  referencesTo: (places: Place[]) => Promise<Reference[]>,
  bySymbol = false,
): Promise<(Reference & { depth: number })[]> {
  const seen = new Set<string>();
  const isNew = (place: Place): boolean => seen.size < seen.add(formatSpec(place)).size;
  let found: (Reference & { depth: number })[] = [];
  let places = start.filter(isNew);
  for (let depth = 1; depth <= maxDepth && places.length > 0; depth++) {
    const references = await referencesTo(places);
    found = found.concat(references.map((reference) => ({ ...reference, depth })));
    places = references
      .filter(({ symbol, byNameOnly }) => !byNameOnly && (!bySymbol || symbol !== undefined))
      .map(({ path, symbol }) => ({ path, symbol }))
      .filter(isNew);
  }
  return found;
}
