import { posix } from "node:path";
import { addTo, compareText } from "../../text/lists.ts";
import type { Import, ModuleName } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { lastName } from "../syntax/definitions.ts";
import type { CodeIndex } from "./code-index.ts";
import type { Facts } from "./facts.ts";

export interface Place {
  path: string;
  symbol?: string;
}

export interface Reference extends Place {
  line: number;
  /** What is imported or called here. */
  to: Place;
  /** Only the method's name matches: nothing shows that this file knows the class. */
  byNameOnly?: true;
}

const SEPARATORS = /[/.:]+/;

/** Imports of the given files or, where a symbol is given, those that can bring it in. */
export async function importersOf(index: CodeIndex, places: Place[]): Promise<Reference[]> {
  const modules = await moduleNames(index, places);
  const words = [...new Set([...modules.values()].map(({ word }) => word))];
  // `from "."` and `use super::x` name a folder's own module without spelling it.
  const folders = new Set(places.map(({ path }) => unspelledFrom(path)));
  const files = await index.filesWith(words, (path) => foldersAbove(path).some((folder) => folders.has(folder)));
  const filesUnder = lookUp(files, (path, { imports }) => [...foldersAbove(path), ...imports.flatMap(importKeys)]);
  return places.flatMap((to) =>
    filesUnder(to, moduleKeys(to.path, modules.get(to.path))).flatMap(([path, { imports }]) => {
      const matching = path === to.path ? [] : imports.filter((found) => modules.get(to.path)?.matches(found, path));
      const names = matching.flatMap(({ name }) => name ?? []);
      const module = posix.parse(modules.get(to.path)?.word ?? "").base;
      const wanted = [...(to.symbol?.split(".") ?? names), module, "*", "self"];
      const takesIt = names.length === 0 || names.some((name) => wanted.includes(name));
      return matching[0] && takesIt ? [{ path, line: matching[0].line, to }] : [];
    }),
  );
}

/** The names that an import spells, and `name/*` if it takes all of a package. */
function importKeys({ module, name = "" }: Import): string[] {
  const names = module.split(SEPARATORS);
  return [...names, name, names.slice(-2).join("/")].filter(Boolean);
}

/** An importer of the file has one of these among its import keys or the folders above it. */
function moduleKeys(path: string, module: ModuleName | undefined): string[] {
  const spelled = module?.word.split(SEPARATORS).filter(Boolean).slice(-1) ?? [];
  return [...spelled, `${posix.basename(posix.dirname(path))}/*`, unspelledFrom(path)];
}

function unspelledFrom(path: string): string {
  if (/(^|\/)(index|__init__|mod|lib|main)\.\w+$/.test(path)) return path.slice(0, path.lastIndexOf("/") + 1);
  return `${path.replace(/\.\w+$/, "")}/`;
}

/** The empty root, `a/` and `a/b/` for `a/b/c.ts`. */
function foldersAbove(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}

export async function callersOf(index: CodeIndex, places: Place[]): Promise<Reference[]> {
  const modules = await moduleNames(index, places);
  const files = await index.filesWith([...new Set(places.map(({ symbol = "" }) => calledName(symbol)))]);
  const filesUnder = lookUp(files, (_, { calls, imports }) => [
    ...calls.map(({ name }) => name),
    ...imports.flatMap(({ name, alias }) => (name && alias ? name : [])),
  ]);
  return places.flatMap((to) =>
    filesUnder(to, [calledName(to.symbol ?? "")]).flatMap(([path, facts]) =>
      callsTo(to, modules.get(to.path), path, facts),
    ),
  );
}

function callsTo(to: Place, module: ModuleName | undefined, path: string, facts: Facts): Reference[] {
  const symbol = to.symbol ?? "";
  const name = calledName(symbol);
  const aliases = facts.imports.flatMap((found) => (found.name === name && found.alias ? [found.alias] : []));
  const calls = facts.calls.filter((call) => call.name === name || aliases.includes(call.name));
  if (calls.length === 0) return [];
  const isMethod = symbol.includes(".") && name === lastName(symbol);
  const samePackage = languageOf(path)?.folderIsPackage && posix.dirname(path) === posix.dirname(to.path);
  const knowsIt =
    path === to.path ||
    samePackage ||
    // The name alone counts too, since it may come through a file that re-exports it.
    facts.imports.some((found) => module?.matches(found, path) || found.name === symbol.split(".")[0]);
  const shadowed = path !== to.path && facts.definitions.some((definition) => definition.symbol === name);
  return calls.flatMap(({ line, receiver, within, name: written }): Reference[] => {
    const reference = { path, symbol: within, line, to };
    if (shadowed && receiver === undefined && written === name) return [];
    if (knowsIt || (receiver && [module?.word, symbol.split(".").at(-2)].includes(receiver))) return [reference];
    return isMethod && receiver !== undefined ? [{ ...reference, byNameOnly: true }] : [];
  });
}

/** A constructor is called by its class's name. */
function calledName(symbol: string): string {
  return lastName(symbol.replace(/\.(constructor|__init__)$/, ""));
}

/** Groups the files by key, so that a place is compared with only those of its family that could refer to it. */
function lookUp(files: [string, Facts][], keysOf: (path: string, facts: Facts) => string[]) {
  const byKey = new Map<string, [string, Facts][]>();
  for (const file of files) {
    const family = languageOf(file[0])?.family;
    for (const key of new Set(keysOf(...file))) addTo(byKey, `${family} ${key}`, file);
  }
  return ({ path }: Place, keys: string[]): [string, Facts][] => {
    const found = keys.flatMap((key) => byKey.get(`${languageOf(path)?.family} ${key}`) ?? []);
    return [...new Set(found)].sort(([a], [b]) => compareText(a, b));
  };
}

async function moduleNames(index: CodeIndex, places: Place[]): Promise<Map<string, ModuleName>> {
  const modules = new Map<string, ModuleName>();
  for (const path of new Set(places.map((place) => place.path))) {
    const module = await index.moduleName(path);
    if (module) modules.set(path, module);
  }
  return modules;
}
