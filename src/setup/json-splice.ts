import { lineEndOf } from "../text/lines.ts";
import { splice } from "./blocks.ts";
import type { JsonNode } from "./json-tree.ts";

// jsonc-parser's own edits reflow neighbours and drop their comments. Here `removeChild` undoes `appendChild` exactly.

const COMMENT = String.raw`//.*|/\*[\s\S]*?\*/`;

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
  const tail = rest.slice(child.end);
  // Joining the lines would move what follows into a comment.
  const keepsLine = gap?.at(-1)?.startsWith("//") && !/^[ \t]*\r?\n/.test(tail);
  const head = rest.slice(0, child.from);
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
