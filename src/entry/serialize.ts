import { stringify } from "yaml";
import { DATE_FIELDS, FIELD_NAMES, type FieldName } from "./fields.ts";
import type { Entry } from "./schema.ts";

// Quoted so that YAML 1.1 and 1.2 readers both see text in `no`, `12:30` and `1e5`.
const ONE_LINE = {
  version: "1.1",
  compat: "core",
  collectionStyle: "flow",
  flowCollectionPadding: false,
  blockQuote: false,
  doubleQuotedAsJSON: true,
  lineWidth: 0,
  directives: false,
} as const;

export function serializeEntry(entry: Entry): string {
  const lines = FIELD_NAMES.flatMap((name) => (entry[name] === undefined ? [] : name + afterKey(name, entry[name])));
  return `---\n${lines.join("\n")}\n---\n${serializeBody(entry.body)}`;
}

export function serializeBody(body: string): string {
  return body ? `${body}\n` : "";
}

/** The colon and value that follow a key. With `itemIndent`, a list takes one line per item. */
export function afterKey(name: FieldName, value: unknown, itemIndent = name === "anchors" ? "  " : undefined): string {
  if (DATE_FIELDS.includes(name)) return `: ${value}`;
  if (name === "id" || name === "supersedes") return `: ${JSON.stringify(value)}`;
  if (Array.isArray(value) && value.length > 0 && itemIndent !== undefined) {
    return `:${value.map((item) => `\n${itemIndent}- ${inline(item)}`).join("")}`;
  }
  return `: ${inline(value)}`;
}

function inline(value: unknown): string {
  const plain = stringify(value, ONE_LINE).trimEnd();
  return plain.includes("\n") ? JSON.stringify(value) : plain;
}
