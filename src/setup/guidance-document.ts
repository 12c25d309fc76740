import { appendBlock, findBlock, prependBlock, withLineEnds } from "./blocks.ts";
import type { Document } from "./document.ts";
import { markedDocument } from "./marked-document.ts";

const BEGIN = "<!-- engram:begin -->";
const END = "<!-- engram:end -->";
const WITHOUT_ENGRAM = "If the `engram` command is missing, `.engram/README.md` says how to get it.";
/** Codex reads no further into AGENTS.md. */
const READ_LIMIT = 32 * 1024;

/** A marked block in a Markdown file of instructions. */
export function guidanceDocument(path: string, guidance: string): Document {
  const block = [BEGIN, guidance.trim(), "", WITHOUT_ENGRAM, END].join("\n");
  return markedDocument(path, "guidance", {
    find: (text) => findBlock(text, BEGIN, END),
    kind: "guidance",
    block: (text) => withLineEnds(block, text),
    insert(text) {
      const appended = appendBlock(text, block);
      return Buffer.byteLength(appended) > READ_LIMIT ? prependBlock(text, block) : appended;
    },
  });
}
