import { appendBlock, cutBlock, findBlock, prependBlock, splice, withLineEnds } from "./blocks.ts";
import type { Document } from "./document.ts";

const BEGIN = "<!-- engram:begin -->";
const END = "<!-- engram:end -->";
const WITHOUT_ENGRAM = "If the `engram` command is missing, `.engram/README.md` says how to get it.";
/** Codex reads no further into AGENTS.md. */
const READ_LIMIT = 32 * 1024;

/** A marked block in a Markdown file of instructions. */
export function guidanceDocument(path: string, guidance: string): Document {
  const block = [BEGIN, guidance.trim(), "", WITHOUT_ENGRAM, END].join("\n");
  return {
    path,
    holds: "guidance",
    add(text) {
      const range = findBlock(text, BEGIN, END);
      if (range) return { text: splice(text, ...range, withLineEnds(block, text)) };
      const appended = appendBlock(text, block);
      return { text: Buffer.byteLength(appended) > READ_LIMIT ? prependBlock(text, block) : appended };
    },
    remove(text) {
      const range = findBlock(text, BEGIN, END);
      return range ? cutBlock(text, ...range) : text;
    },
    parts: (text) => (findBlock(text, BEGIN, END) ? [{ kind: "guidance" }] : []),
  };
}
