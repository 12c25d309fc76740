import { isDeepStrictEqual } from "node:util";
import { appendChild, removeChild } from "../text/json-splice.ts";
import { type Dialect, type JsonNode, readTree } from "../text/json-tree.ts";
import { splice } from "../text/lines.ts";
import { type Document, Unparsable } from "./document.ts";
import { addSetting, blanksOf, isBlank, nameOf, ownNodes, removeSetting, type Setting } from "./json-setting.ts";

interface JsonFile {
  path: string;
  holds: string;
  settings: Setting[];
  dialect?: Dialect;
  /** The `version` that the host requires of a new file. */
  version?: number;
}

export function jsonDocument({ path, holds, settings, dialect = "jsonc", version }: JsonFile): Document {
  const read = (text: string): JsonNode => {
    const root = readTree(text.trim() === "" ? "{}" : text, dialect);
    if ("fault" in root) throw new Unparsable(root.fault + (root.line ? ` at line ${root.line}` : ""));
    return root;
  };
  const hasOnlyVersion = (root: JsonNode): boolean => isDeepStrictEqual(root.value, { version });
  return {
    path,
    holds,
    add(original) {
      const isNew = original.trim() === "";
      let text = isNew ? "{}\n" : original;
      const root = read(text);
      const blanks = isNew ? {} : blanksOf(text, root, settings);
      if (hasOnlyVersion(root)) blanks.version = "";
      if (version && isDeepStrictEqual(root.value, {})) text = appendChild(text, root, "version", version);
      const kept: string[] = [];
      for (const setting of settings) {
        const addition = addSetting(text, read(text), setting);
        text = addition.text;
        kept.push(...(addition.kept ?? []));
      }
      return { text, blanks, kept };
    },
    remove(original, blanks) {
      let text = settings.reduce((rest, setting) => removeSetting(rest, read, setting, blanks), original);
      if (text === original) return text;
      let root = read(text);
      if (root.children[0] && hasOnlyVersion(root) && blanks.version === undefined) {
        text = removeChild(text, root, root.children[0]);
        root = read(text);
      }
      if (!isBlank(text, root)) return text;
      const blank = blanks[nameOf([])];
      if (blank !== undefined) return splice(text, root.start, root.end, blank);
      return splice(text, root.start, root.end).trim() === "" ? "" : text;
    },
    parts(text) {
      const root = read(text);
      return settings.flatMap((setting) =>
        ownNodes(root, setting).flatMap(({ node }) => setting.parts?.(node.value) ?? []),
      );
    },
  };
}
