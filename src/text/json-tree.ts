import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { lineAt } from "./lines.ts";
import { unlessTooDeep } from "./nesting.ts";

export type Dialect = "jsonc" | "json5";

/** A value and where it stands in the text. In an object, `from` is the start of its key. */
export interface JsonNode {
  key: string | undefined;
  from: number;
  start: number;
  end: number;
  value: unknown;
  children: JsonNode[];
}

export interface JsonFault {
  /** A clause about the file. */
  fault: string;
  line?: number;
}

const JSON5_TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'((?:[^'\\\n]|\\.)*)'|([\w$]+)(\s*:)?/g;

/** JSON with comments and trailing commas. A text that holds no value gives a node whose value is undefined. */
export function readTree(text: string, dialect: Dialect = "jsonc"): JsonNode | JsonFault {
  return unlessTooDeep(() => buildTree(text, dialect)) ?? { fault: "it is nested too deeply" };
}

function buildTree(text: string, dialect: Dialect): JsonNode | JsonFault {
  const { json, toOffset } =
    dialect === "json5" ? requoted(text) : { json: text, toOffset: (offset: number) => offset };
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) return { fault: `invalid JSON (${printParseErrorCode(first.error)})`, line: lineAt(json, first.offset) };
  if (!root) return { key: undefined, from: 0, start: 0, end: 0, value: undefined, children: [] };
  const convert = (member: Node): JsonNode => {
    const [key, node = member] = member.type === "property" ? (member.children ?? []) : [];
    const children = (node.children ?? []).map(convert);
    const fields = (): unknown => Object.fromEntries(children.map((child) => [child.key, child.value]));
    return {
      key: key?.value,
      from: toOffset(member.offset),
      start: toOffset(node.offset),
      end: toOffset(node.offset + node.length),
      value:
        node.type === "object" ? fields() : node.type === "array" ? children.map(({ value }) => value) : node.value,
      children,
    };
  };
  return convert(root);
}

/** Of keys that repeat, hosts take the last. */
export function nodeAt(root: JsonNode, path: string[]): JsonNode | undefined {
  return path.reduce<JsonNode | undefined>((node, key) => node?.children.findLast((child) => child.key === key), root);
}

/** Puts JSON5's bare keys and single-quoted strings in double quotes, and maps offsets back. */
function requoted(text: string): { json: string; toOffset(offset: number): number } {
  const shifts: { from: number; by: number }[] = [];
  const json = text.replace(JSON5_TOKEN, (token, quoted?: string, word?: string, colon?: string, at = 0) => {
    if (quoted === undefined && !colon) return token;
    const inner = quoted?.replace(/\\.|"/g, (part) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part));
    const replacement = `"${inner ?? word}"${colon ?? ""}`;
    const by = (shifts.at(-1)?.by ?? 0) + replacement.length - token.length;
    shifts.push({ from: at + token.length + by, by });
    return replacement;
  });
  const shiftAt = new Int32Array(json.length + 1);
  for (const [index, { from, by }] of shifts.entries()) shiftAt.fill(by, from, shifts[index + 1]?.from);
  return { json, toOffset: (offset) => offset - (shiftAt[offset] ?? 0) };
}
