import { createHash } from "node:crypto";
import type { Anchor, Target } from "./anchor.ts";
import { languageOf } from "./languages/table.ts";
import { quoteMatches, standsAlone } from "./quote.ts";
import { canonicalText } from "./syntax/canonical.ts";
import { type Definition, definitionsIn } from "./syntax/definitions.ts";

/** Hashes are stored in entries. Any change to what is hashed, grammars included, needs a new version. */
const HASH_VERSION = "v1";

/** A place in a file that a target refers to. */
export interface Excerpt {
  hash: string;
  /** A quote as it reads here, where a word at its edge may have grown. */
  quote?: string;
  /** Offsets in the text. A symbol has several when it has decorators or overloads. */
  spans: { start: number; end: number }[];
}

/** What each target refers to in one file's text: nothing, one place, or for a quote, each distinct occurrence. */
export async function excerptsOf<T extends Target>(
  path: string,
  text: string,
  targets: T[],
): Promise<Map<T, Excerpt[]>> {
  const symbols = new Set(targets.flatMap(({ symbol }) => symbol ?? []));
  const found = symbols.size > 0 ? await symbolExcerpts(path, text, symbols) : undefined;
  let fileHash: string | undefined;
  const excerpts = (target: T): Excerpt[] => {
    if (target.symbol !== undefined) return found?.get(target.symbol) ?? [];
    const { quote } = target;
    if (quote !== undefined) {
      return quoteMatches(text, quote).map((match) => ({
        hash: hashOf(match.words),
        quote: standsAlone(match, quote) ? match.words : quote,
        spans: [{ start: match.start, end: match.end }],
      }));
    }
    fileHash ??= hashOf(text);
    return [{ hash: fileHash, spans: [{ start: 0, end: text.length }] }];
  };
  return new Map(targets.map((target) => [target, excerpts(target)]));
}

/** The anchor that is fresh for this excerpt. */
export function anchorAt(anchor: Anchor, { hash, quote }: Excerpt): Anchor {
  return { ...anchor, hash, ...(quote !== undefined && { quote }) };
}

export async function symbolsIn(path: string, text: string): Promise<string[]> {
  return (await withDefinitions(path, text, (definitions) => [...definitions.keys()])) ?? [];
}

function symbolExcerpts(path: string, text: string, symbols: Set<string>): Promise<Map<string, Excerpt[]> | undefined> {
  return withDefinitions(path, text, (definitions) => {
    const excerpts = new Map<string, Excerpt[]>();
    for (const symbol of symbols) {
      const nodes = definitions.get(symbol)?.flatMap((definition) => definition.nodes());
      if (!nodes) continue;
      const hash = hashOf(canonicalText(nodes, text, languageOf(path)?.rewrites ?? {}));
      excerpts.set(symbol, [{ hash, spans: nodes.map((node) => ({ start: node.startIndex, end: node.endIndex })) }]);
    }
    return excerpts;
  });
}

async function withDefinitions<T>(
  path: string,
  text: string,
  use: (definitions: Map<string, Definition[]>) => T,
): Promise<T | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const { withSyntax } = await import("./syntax/parser.ts");
  return withSyntax(language.grammar, text, (root) => use(definitionsIn(root, language)));
}

function hashOf(text: string): string {
  return `${HASH_VERSION}:${createHash("sha256").update(text).digest("hex").slice(0, 16)}`;
}
