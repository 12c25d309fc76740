import { EngramError } from "../errors.ts";
import { type JsonNode, readTree } from "./json-tree.ts";
import { lineEndOf, splice } from "./lines.ts";

// jsonc-parser's own edits reflow neighbours and drop their comments. Here `removeChild` undoes `appendChild` exactly.

const COMMENT = String.raw`//.*|/\*[\s\S]*?\*/`;

/** Keys of objects and positions in lists. A position that a list lacks adds to it. */
export type JsonPath = (string | number)[];

/** Sets the value at `path`, with any parents that it lacks, or removes it if undefined. Keys match in any letter case. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const root = readTree(text);
  if ("fault" in root) throw new EngramError("unreadable", `The file cannot be changed: ${root.fault}.`);
  if (root.value === undefined)
    return setValue(`${text.trimEnd()}${lineEndOf(text)}{}${lineEndOf(text)}`.trimStart(), path, value);
  let [parent, node] = [root, root];
  for (const [depth, step] of path.entries()) {
    const child =
      typeof step === "number"
        ? node.children[step]
        : node.children.findLast(({ key }) => key?.toLowerCase() === step.toLowerCase());
    if (!child) return value === undefined ? text : addBelow(text, node, path.slice(depth), value);
    [parent, node] = [node, child];
  }
  return value === undefined ? removeChild(text, parent, node) : replaceValue(text, node, value);
}

function addBelow(text: string, parent: JsonNode, path: JsonPath, value: unknown): string {
  const nested = (steps: JsonPath): unknown =>
    steps.reduceRight((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
  const key = typeof path[0] === "string" ? path[0] : undefined;
  return text[parent.start] === (key === undefined ? "[" : "{")
    ? appendChild(text, parent, key, nested(path.slice(1)))
    : replaceValue(text, parent, nested(path));
}

export function appendChild(text: string, parent: JsonNode, key: string | undefined, value: unknown): string {
  const close = parent.end - 1;
  const last = parent.children.at(-1);
  const inside = text.slice(parent.start + 1, close);
  const at = parent.start + 1 + inside.trimEnd().length;
  const onOneLine = last !== undefined && !inside.includes("\n");
  const outer = indentAt(text, parent.start);
  const indent = last && inside.includes("\n") ? indentAt(text, last.from) : outer + indentUnit(text);
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const child = onOneLine
    ? ` ${label}${JSON.stringify(value)}`
    : `${lineEndOf(text)}${indent}${label}${format(text, value, indent)}`;
  if (!last) return splice(text, at, at, inside === "" ? child + lineEndOf(text) + outer : child);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${child},`);
  return splice(splice(text, at, at, child), last.end, last.end, ",");
}

export function removeChild(text: string, parent: JsonNode, child: JsonNode): string {
  const ownComma = commaAfter(text, child);
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const previous = parent.children[parent.children.indexOf(child) - 1];
  const gap = text.slice(previous?.end ?? parent.start, child.from).match(new RegExp(`,|${COMMENT}`, "g"));
  const head = rest.slice(0, child.from);
  // A comment at the end of the child's own line is about the child, and would pass for its neighbour's.
  const hasOwnLine = head.slice(head.trimEnd().length).includes("\n");
  const tail = rest.slice(child.end).replace(/^[ \t]*\/\/.*/, (comment) => (hasOwnLine ? "" : comment));
  // Joining the lines would move what follows into a comment.
  const keepsLine = gap?.at(-1)?.startsWith("//") && !/^[ \t]*\r?\n/.test(tail);
  const without = (keepsLine ? head : head.trimEnd()) + tail;
  const spare = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return spare === undefined ? without : splice(without, spare, spare + 1);
}

export function replaceValue(text: string, node: JsonNode, value: unknown): string {
  return splice(text, node.start, node.end, format(text, value, indentAt(text, node.from)));
}

function commaAfter(text: string, node: JsonNode): number | undefined {
  const trivia = new RegExp(`\\s+|${COMMENT}`, "y");
  let at = node.end;
  for (trivia.lastIndex = at; trivia.test(text); ) at = trivia.lastIndex;
  return text[at] === "," ? at : undefined;
}

function format(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEndOf(text) + indent);
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=["\w])/m.exec(text)?.[0] ?? "  ";
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}
