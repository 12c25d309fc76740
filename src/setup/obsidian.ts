import { join } from "node:path";
import { type EntryType, TYPES } from "../entry/fields.ts";
import { ENGRAM_FOLDER } from "../store/workspace.ts";
import { fieldsOf } from "../text/json.ts";
import { appendBlock, cutBlock } from "./blocks.ts";
import type { Document } from "./document.ts";
import { jsonDocument } from "./json-document.ts";
import type { Setting } from "./json-setting.ts";

const COLOURS: Record<EntryType, number> = {
  decision: 0xd55e00,
  fact: 0x0072b2,
  preference: 0xcc79a7,
  note: 0x56b4e9,
  issue: 0xe69f00,
  context: 0x009e73,
};
const IGNORE_ALL = /^\*(?=\r?$)/m;

export const vaultOf = (root: string): string => join(root, ENGRAM_FOLDER, "engrams");

/** The folder ignores itself, so that no shared file changes. That comes first, so that git never sees it. */
export function obsidianDocuments(root: string): Document[] {
  const folder = join(vaultOf(root), ".obsidian");
  const ignore: Document = {
    path: join(folder, ".gitignore"),
    holds: "rule that keeps the vault's settings out of git",
    add: (text) => ({ text: IGNORE_ALL.test(text) ? text : appendBlock(text, "*") }),
    remove(text) {
      const at = text.search(IGNORE_ALL);
      return at === -1 ? text : cutBlock(text, at, at + 1);
    },
    parts: (text) => (IGNORE_ALL.test(text) ? [{ kind: "vault" }] : []),
  };
  return [
    ignore,
    jsonDocument({ path: join(folder, "graph.json"), holds: "graph colours", settings: TYPES.map(colourGroup) }),
  ];
}

/** A group that the person has recoloured is theirs, and stands in for this one. */
function colourGroup(type: EntryType): Setting {
  const value = { query: `[type:${type}]`, color: { a: 1, rgb: COLOURS[type] } };
  const standsIn = (found: unknown): boolean => fieldsOf(found).query === value.query;
  return {
    path: ["colorGroups"],
    value,
    owns: (found) => standsIn(found) && fieldsOf(fieldsOf(found).color).rgb === COLOURS[type],
    standsIn,
    parts: () => [{ kind: "vault" }],
  };
}
