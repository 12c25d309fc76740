import { appendBlock, cutBlock, findBlock, splice } from "./blocks.ts";
import type { Document } from "./document.ts";

interface Marked {
  markers: readonly [opening: string, closing: string];
  kind: "guidance" | "git set-up";
  /** The block with its markers, in the form that suits the file's text. */
  block(text: string): string;
  /** Puts the block into a text that has none. */
  insert?(text: string, block: string): string;
}

/** engram's part of a file, as one block of lines between two markers. */
export function markedDocument(path: string, holds: string, marked: Marked): Document {
  const { markers, kind, block, insert = appendBlock } = marked;
  return {
    path,
    holds,
    add(text) {
      const range = findBlock(text, ...markers);
      return { text: range ? splice(text, ...range, block(text)) : insert(text, block(text)) };
    },
    remove(text) {
      const range = findBlock(text, ...markers);
      return range ? cutBlock(text, ...range) : text;
    },
    parts: (text) => (findBlock(text, ...markers) ? [{ kind }] : []),
  };
}
