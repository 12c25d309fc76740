import { lineEndOf, splice } from "../text/lines.ts";
import { Unparsable } from "./document.ts";

export function withLineEnds(block: string, like: string): string {
  return block.replace(/\r?\n/g, lineEndOf(like));
}

/** Adds a paragraph before the final line end, or the lack of one, so that `cutBlock` gives the same text back. */
export function appendBlock(text: string, block: string): string {
  if (text === "") return `${block}\n`;
  const end = /\r?\n$/.exec(text)?.index ?? text.length;
  return splice(text, end, end, withLineEnds(`\n\n${block}`, text));
}

export function prependBlock(text: string, block: string): string {
  return withLineEnds(`${block}\n\n`, text) + text;
}

/** The range from one marker line to the other. */
export function findBlock(text: string, opening: string, closing: string): [start: number, end: number] | undefined {
  const [begin, end, extra] = text.matchAll(new RegExp(`^(?:${opening}|${closing})(?=[ \\t]*$)`, "gm"));
  if (!begin) return undefined;
  if (begin[0] !== opening || end?.[0] !== closing || extra) {
    const hint = `Leave one ${opening} and one ${closing}, or neither.`;
    throw new Unparsable("engram's markers in it are not one pair", hint);
  }
  return [begin.index, end.index + closing.length];
}

/** Removes a paragraph and the line ends that set it apart. */
export function cutBlock(text: string, start: number, end: number): string {
  if (start === 0) return text.slice(end).replace(/^(?:\r?\n){1,2}/, "");
  return text.slice(0, start).replace(/(?:\r?\n){1,2}$/, "") + text.slice(end);
}
