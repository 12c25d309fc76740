import { splice } from "../text/lines.ts";
import { appendBlock, cutBlock } from "./blocks.ts";
import type { Document } from "./document.ts";

interface Marked {
  find(text: string): [start: number, end: number] | undefined;
  kind: "guidance" | "git set-up";
  /** The block with its markers, in the form that suits the file's text. */
  block(text: string): string;
  /** Puts the block into a text that has none. */
  insert?(text: string, block: string): string;
}

/** engram's part of a file, as one block of lines that marks itself as such. */
export function markedDocument(path: string, holds: string, marked: Marked): Document {
  const { find, kind, block, insert = appendBlock } = marked;
  return {
    path,
    holds,
    add(text) {
      const range = find(text);
      return { text: range ? splice(text, ...range, block(text)) : insert(text, block(text)) };
    },
    remove(text) {
      const range = find(text);
      return range ? cutBlock(text, ...range) : text;
    },
    parts: (text) => (find(text) ? [{ kind }] : []),
  };
}
