import { filesWithWords } from "../git/files.ts";
import type { Target } from "./anchor.ts";
import { symbolsIn } from "./excerpts.ts";
import { endsWithPath } from "./languages/language.ts";
import { LANGUAGES, languageOf } from "./languages/table.ts";
import { type Snapshot, workTreeSnapshot } from "./snapshot.ts";
import type { Mentions } from "./suggest.ts";
import { lastName, symbolsNamed } from "./syntax/definitions.ts";

/** Suggestions are a courtesy, so the work is bounded. */
const MAX_FILES_READ = 300;
const MAX_CHARACTERS_PARSED = 150_000;

/** The mentions that name exactly one file or symbol. A file is left out when a symbol in it was found. */
export async function findMentioned(root: string, { paths, symbols }: Mentions): Promise<Target[]> {
  const snapshot = workTreeSnapshot(root);
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  const names = symbols.filter((name) => !languageOf(name));
  const [files, holders]: [string[], string[]] = await Promise.all([
    paths.length > 0 ? snapshot.list() : [],
    names.length > 0 ? filesWithWords(root, names.map(lastName), extensions) : [],
  ]);
  const matching = paths.flatMap((path) =>
    files.includes(path) ? [path] : sole(files.filter((file) => endsWithPath(file, path))),
  );
  const named: string[] = [];
  for await (const [path, contents] of snapshot.read([...new Set(matching)])) if ("text" in contents) named.push(path);

  const defined = await definedIn(
    snapshot,
    [...new Set([...named.filter((path) => holders.includes(path)), ...holders])],
    names,
  );
  const found = names.flatMap((name) => {
    const targets = defined.flatMap(([path, all]) => symbolsNamed(name, all).map((symbol) => ({ path, symbol })));
    const inNamedFile = targets.filter(({ path }) => named.includes(path));
    return sole(inNamedFile.length > 0 ? inNamedFile : targets);
  });
  const distinct = new Map(found.map((target) => [`${target.path}#${target.symbol}`, target]));
  return [
    ...distinct.values(),
    ...named.filter((path) => !found.some((target) => target.path === path)).map((path) => ({ path })),
  ];
}

async function definedIn(snapshot: Snapshot, paths: string[], names: string[]): Promise<[string, string[]][]> {
  const looksDefined = definitionPattern(names);
  const defined: [string, string[]][] = [];
  let budget = MAX_CHARACTERS_PARSED;
  for await (const [path, contents] of snapshot.read(paths.slice(0, MAX_FILES_READ))) {
    if ("problem" in contents || contents.text.length > budget || !looksDefined.test(contents.text)) continue;
    budget -= contents.text.length;
    defined.push([path, await symbolsIn(path, contents.text)]);
  }
  return defined;
}

/** Most files that hold a name only use it. A rough look for a declaration spares parsing them. */
function definitionPattern(names: string[]): RegExp {
  const name = `(?:${names.map((symbol) => lastName(symbol).replaceAll("$", "\\$")).join("|")})`;
  const keyword = String.raw`\b(?:function\*?|class|interface|type|enum|const|let|var|def|func|fn|struct|trait|static|record)`;
  const modifiers = String.raw`^[ \t]{0,16}(?!return |await |if |new )(?:[\w<>[\],?]{1,60} ){0,6}`;
  const shapes = [
    String.raw`${keyword} ${name}\b`,
    String.raw`^func \(.{1,80}\) ${name}\b`,
    String.raw`${modifiers}(?:exports\.)?${name} {0,40}[=:]`,
    String.raw`${modifiers}${name}[(<](?:$|.{0,300}(?:\{|[(,]$))`,
  ];
  return new RegExp(shapes.join("|"), "m");
}

function sole<T>(candidates: T[]): T[] {
  return candidates.length === 1 ? candidates : [];
}
