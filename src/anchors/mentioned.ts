import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { filesWithWords, ignoredAmong, listFiles } from "../git/files.ts";
import { gitIndexOf } from "../git/repository.ts";
import type { Target } from "./anchor.ts";
import { endsWithPath } from "./languages/language.ts";
import { LANGUAGES, languageOf } from "./languages/table.ts";
import { isTreePath } from "./paths.ts";
import type { Mentions } from "./suggest.ts";
import { lastName } from "./syntax/definitions.ts";
import { locate, readLocated } from "./work-tree.ts";

/** Suggestions are a courtesy, so the work is bounded. An index of this size lists about 5,000 files. */
const MAX_INDEX_BYTES = 512 * 1024;
const MAX_FILES_READ = 100;
const MAX_LINE_LENGTH = 400;

/** The mentions that name exactly one file or symbol. A file is left out when a symbol in it was found. */
export async function findMentioned(root: string, { paths, symbols }: Mentions): Promise<Target[]> {
  const names = symbols.filter((name) => !languageOf(name));
  const isSmall = (statSync(gitIndexOf(root), { throwIfNoEntry: false })?.size ?? 0) <= MAX_INDEX_BYTES;
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  const [matching, holders]: [string[], string[]] = await Promise.all([
    isSmall ? filesEndingIn(root, paths) : unignored(root, paths.filter(isTreePath)),
    isSmall && names.length > 0 ? filesWithWords(root, names.map(lastName), extensions) : [],
  ]);
  const texts = readTexts(root, [...new Set([...matching, ...holders.slice(0, MAX_FILES_READ)])]);
  const named = [...new Set(matching)].filter((path) => texts.has(path));
  const found = names.flatMap((symbol) => {
    const declarations = declarationsOf(symbol, texts);
    const inNamedFile = declarations.filter(({ path }) => named.includes(path));
    return sole(inNamedFile.length > 0 ? inNamedFile : declarations);
  });
  const isRepeat = ({ path, symbol }: Target): boolean =>
    found.some((other) => other.path === path && other.symbol.endsWith(`.${symbol}`));
  return [
    ...found.filter((target) => !isRepeat(target)),
    ...named.filter((path) => !found.some((target) => target.path === path)).map((path) => ({ path })),
  ];
}

async function filesEndingIn(root: string, paths: string[]): Promise<string[]> {
  const files = paths.length > 0 ? await listFiles(root) : [];
  return paths.flatMap((path) =>
    files.includes(path) ? [path] : sole(files.filter((file) => endsWithPath(file, path))),
  );
}

async function unignored(root: string, paths: string[]): Promise<string[]> {
  const ignored = await ignoredAmong(root, paths);
  return paths.filter((path) => !ignored.has(path));
}

/** Links are left out, since what they lead to may be ignored. */
function readTexts(root: string, paths: string[]): Map<string, string> {
  const realRoot = realpathSync.native(root);
  const texts = new Map<string, string>();
  for (const path of paths) {
    const real = locate(realRoot, join(realRoot, path));
    const contents = "path" in real && real.path === path ? readLocated(realRoot, path) : real;
    if ("text" in contents) texts.set(path, contents.text);
  }
  return texts;
}

/** Goes by the look of a line, because loading a parser would triple the time of `add`. */
function declarationsOf(symbol: string, texts: Map<string, string>): { path: string; symbol: string }[] {
  const [name = "", owner] = symbol.split(".").reverse();
  const declares = declarationPattern(name);
  const ownerPattern =
    owner && new RegExp(String.raw`\b(?:class|interface|enum|impl|trait|func)\b.{0,80}\b${literal(owner)}\b`);
  return [...texts].flatMap(([path, text]) => {
    if (!languageOf(path) || !text.includes(name) || (ownerPattern && !ownerPattern.test(text))) return [];
    const lines = text.split("\n").filter((line) => line.length <= MAX_LINE_LENGTH && line.includes(name));
    return lines.filter((line) => declares.test(line)).map(() => ({ path, symbol }));
  });
}

function declarationPattern(word: string): RegExp {
  const name = String.raw`${literal(word)}(?![\w$])`;
  const modifier = String.raw`(?:export|default|declare|abstract|async|static|final|public|private|protected|override|unsafe|const|pub(?:\(\w+\))?) `;
  const shapes = [
    String.raw`^\s*(?:${modifier})*(?:function\*?|class|interface|enum|def|func|fn|struct|trait|record) ${name}`,
    // Indented, these would be local variables.
    `^(?:${modifier})*(?:const|let|var|type|static) ${name}`,
    String.raw`^(?:exports\.)?${name} *(?::[^=]+)?=[^=]`,
    String.raw`^func \([^)]+\) ${name}`,
    String.raw`^\s+(?:${modifier})*${name}(?:<[^(]*>)?\((?:[^()]*\)[^;()=]*\{\s*\}?$)`,
    String.raw`^\s+(?:public|private|protected) [^=(]*\b${name} *[(=;]`,
  ];
  return new RegExp(shapes.join("|"));
}

function literal(name: string): string {
  return name.replaceAll("$", "\\$");
}

function sole<T>(candidates: T[]): T[] {
  return candidates.length === 1 ? candidates : [];
}
