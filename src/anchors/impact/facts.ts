import type { Node } from "web-tree-sitter";
import type { Import, Language } from "../languages/language.ts";
import { type Definition, definitionsIn } from "../syntax/definitions.ts";
import { withSyntax } from "../syntax/parser.ts";

interface Call {
  name: string;
  line: number;
  /** `a` in `a.name()` or `a::name()`; empty after anything but a word. */
  receiver?: string;
  /** The innermost symbol around the call. */
  within?: string;
}

/** What one file defines, imports and calls. It depends on that file alone, so it can be cached by file. */
export interface Facts {
  definitions: { symbol: string; line: number }[];
  imports: (Import & { line: number })[];
  calls: Call[];
}

const MAX_RECEIVER_LENGTH = 100;
const LAST_NAME_FIELDS = ["property", "attribute", "field", "name", "function", "type"];

export async function factsOf(text: string, language: Language): Promise<Facts | undefined> {
  return withSyntax(language.grammar, text, (root) => {
    const definitions = [...definitionsIn(root, language).values()]
      .flat()
      .sort((a, b) => a.node.startIndex - b.node.startIndex);
    return {
      definitions: definitions.map(({ symbol, node }) => ({ symbol, line: lineOf(node) })),
      imports: root
        .descendantsOfType(Object.keys(language.imports))
        .flatMap(
          (node) => language.imports[node.type]?.(node).map((found) => ({ ...found, line: lineOf(node) })) ?? [],
        ),
      calls: callsIn(root, text, language, definitions),
    };
  });
}

function callsIn(root: Node, text: string, language: Language, definitions: Definition[]): Call[] {
  const upcoming = definitions.toReversed();
  const around: Definition[] = [];
  return root.descendantsOfType(Object.keys(language.calls)).flatMap((node) => {
    while ((upcoming.at(-1)?.node.startIndex ?? Number.POSITIVE_INFINITY) <= node.startIndex)
      around.push(...upcoming.splice(-1));
    while ((around.at(-1)?.node.endIndex ?? Number.POSITIVE_INFINITY) <= node.startIndex) around.pop();
    const callee = language.calls[node.type]?.(node);
    const name = callee && lastNameIn(callee);
    if (!name) return [];
    const before = text.slice(Math.max(0, name.startIndex - MAX_RECEIVER_LENGTH), name.startIndex);
    const receiver = /(?<![\w$])([\w$]*)\??(?:(?<!\.)\.|::)$/.exec(before)?.[1];
    return [{ name: name.text, line: lineOf(name), receiver, within: around.at(-1)?.symbol }];
  });
}

/** `c` in `a.b.c`, `a::c::<T>` and `C<T>`. */
function lastNameIn(callee: Node): Node | undefined {
  let node: Node | null | undefined = callee;
  while (node && node.childCount > 0 && !/call|invocation/.test(node.type)) {
    const outer: Node = node;
    if (outer.type === "generic_type") node = outer.firstNamedChild;
    else if (/^(await_expression|scoped_type_identifier)$/.test(outer.type)) node = outer.lastNamedChild;
    else node = LAST_NAME_FIELDS.map((field) => outer.childForFieldName(field)).find(Boolean);
  }
  return node?.type.endsWith("identifier") ? node : undefined;
}

function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}
