import type { Node } from "web-tree-sitter";
import type { Declared, Language } from "../languages/language.ts";

/** One declaration. Overloads, accessors and conditional variants are several with the same symbol. */
export interface Definition {
  symbol: string;
  node: Node;
  /** What is hashed, in source order. */
  nodes(): Node[];
}

interface Scope {
  end: number;
  prefix: string;
  functionDepth: number;
}

const MAX_SYMBOL_LENGTH = 500;

/** Every symbol of a file, by its dotted name. */
export function definitionsIn(root: Node, language: Language): Map<string, Definition[]> {
  const found = new Map<string, Definition[]>();
  const depths = new Map<string, number>();
  const scopes: Scope[] = [];
  for (const node of root.descendantsOfType([...Object.keys(language.declarations), ...language.functions])) {
    if (!node.isNamed) continue;
    while (node.startIndex >= (scopes.at(-1)?.end ?? Number.POSITIVE_INFINITY)) scopes.pop();
    const { prefix, functionDepth } = scopes.at(-1) ?? { prefix: "", functionDepth: 0 };
    const declared: Declared | undefined =
      prefix.length < MAX_SYMBOL_LENGTH ? language.declarations[node.type]?.(node, functionDepth > 0) : undefined;
    const names = declared?.names ?? [];
    scopes.push({
      end: node.endIndex,
      prefix: names.length === 1 ? `${prefix}${names[0]}.` : prefix,
      functionDepth: functionDepth + Number(language.functions.includes(node.type)),
    });
    if (!declared?.nodes) continue;
    for (const name of names) {
      const symbol = prefix + name;
      const definition = { symbol, node, nodes: declared.nodes };
      // A helper inside an anonymous callback has no prefix. It must not pass for an overload of its outer namesake.
      const known = depths.get(symbol) ?? Number.POSITIVE_INFINITY;
      if (functionDepth === known) found.get(symbol)?.push(definition);
      if (functionDepth >= known) continue;
      found.set(symbol, [definition]);
      depths.set(symbol, functionDepth);
    }
  }
  return found;
}

export function lastName(symbol: string): string {
  return symbol.slice(symbol.lastIndexOf(".") + 1);
}

/** The symbols that `name` stands for: itself, or else those that end in it. */
export function symbolsNamed(name: string, symbols: string[]): string[] {
  return symbols.includes(name) ? [name] : symbols.filter((symbol) => symbol.endsWith(`.${name}`));
}
