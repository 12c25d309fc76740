import { MASK } from "../own-text.ts";

/** A stretch of lines that is never divided. `end` is before the last line's line break. */
export interface Block {
  kind: "heading" | "text" | "item" | "code" | "comment" | "rule" | "definition";
  start: number;
  end: number;
  firstLine: number;
  lastLine: number;
  heading?: { depth: number; text: string };
}

const ITEM = /^ {0,3}(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,4}(?! )|[ \t]|$)/;
const FENCE = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)$/;
const RULE = /^ {0,3}(?:[-*_][ \t]*){3,200}$/;
const DEFINITION = /^ {0,3}\[[^[\]^][^[\]]*\]:[ \t]*\S+(?:[ \t]+["'(].*["')])?$/;
const RAW_HTML = /^ {0,3}<(?:!--|(pre|script|style|textarea)(?=[\s>]|$))/i;

/**
 * The top-level blocks and list items of a text. A full CommonMark parser takes seconds for each megabyte;
 * a property test holds this to the same headings and code blocks.
 */
export function blocksOf(text: string, markdown = true): Block[] {
  const blocks: Block[] = [];
  /** Set inside a fence or raw HTML: whether a line ends it. */
  let closes: ((line: string) => boolean) | undefined;
  let itemIndent = 0;
  let afterBlank = true;
  let number = 0;
  for (const { 0: raw, index: start } of text.matchAll(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g)) {
    number++;
    const line = (raw.includes(MASK) ? raw.replaceAll(MASK, "") : raw).trimEnd();
    if (line === "") {
      afterBlank = true;
      continue;
    }
    const end = start + raw.length - (raw.endsWith("\r\n") ? 2 : /[\r\n]/.test(raw.slice(-1)) ? 1 : 0);
    const last = blocks.at(-1);
    const indent = indentOf(line);
    const nested = last?.kind === "item" && indent >= itemIndent;
    let kind: Block["kind"] | undefined;
    if (closes) {
      if (closes(line)) closes = undefined;
    } else if (!markdown) {
      kind = afterBlank ? "text" : undefined;
    } else if (last?.kind === "text" && !afterBlank && UNDERLINE.test(line) && isParagraph(text, last)) {
      last.kind = "heading";
      last.heading = { depth: line.endsWith("=") ? 1 : 2, text: text.slice(last.start, last.end) };
    } else {
      if (nested || indent < 4) closes = closerOf(line);
      kind = nested ? undefined : kindOf(line, indent, afterBlank ? undefined : last, last);
      if (kind === "item") itemIndent = ITEM.exec(line)?.[0].length ?? 2;
    }
    afterBlank = false;
    if (kind) {
      blocks.push({
        kind,
        start,
        end,
        firstLine: number,
        lastLine: number,
        ...(kind === "heading" && headingOf(line)),
      });
    } else if (last) {
      last.end = end;
      last.lastLine = number;
    }
  }
  return blocks;
}

/** Undefined when the line continues the last block. `touching` is that block, unless a blank line came between. */
function kindOf(line: string, indent: number, touching?: Block, last?: Block): Block["kind"] | undefined {
  const inProse = touching?.kind === "text" || touching?.kind === "item";
  if (indent >= 4) return inProse || last?.kind === "code" ? undefined : "code";
  if (HEADING.test(line)) return "heading";
  if (RULE.test(line)) return "rule";
  if (ITEM.test(line)) return "item";
  if (FENCE.test(line)) return "code";
  if (RAW_HTML.test(line)) return line.trimStart().startsWith("<!--") ? "comment" : "code";
  if (inProse) return undefined;
  return DEFINITION.test(line) ? "definition" : "text";
}

function closerOf(opening: string): ((line: string) => boolean) | undefined {
  const [, before = "", fence] = FENCE.exec(opening) ?? [];
  if (fence) {
    const deepest = (before.length > 3 || before.trim() ? before.replaceAll("\t", "    ").length : 0) + 3;
    return (line) => indentOf(line) <= deepest && line.trim().startsWith(fence) && /^(?:`+|~+)$/.test(line.trim());
  }
  const html = RAW_HTML.exec(opening);
  if (!html) return undefined;
  const closing = html[1] ? `</${html[1].toLowerCase()}>` : "-->";
  const closes = (line: string) => line.toLowerCase().includes(closing);
  return closes(opening) ? undefined : closes;
}

function headingOf(line: string): Pick<Block, "heading"> {
  const [marker = "", hashes = ""] = HEADING.exec(line) ?? [];
  return { heading: { depth: hashes.length, text: line.slice(marker.length).replace(/\s#+$/, "") } };
}

function isParagraph(text: string, block: Block): boolean {
  return !/^ {0,3}[>|<]/.test(text.slice(block.start, block.start + 4));
}

function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll("\t", "    ").length;
}
