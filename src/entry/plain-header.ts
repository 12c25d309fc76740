import type { RawValue } from "./field-readers.ts";
import { FIELD_NAMES, type FieldName } from "./fields.ts";
import { EXCESSIVE } from "./frontmatter.ts";

// What YAML reads as the very text that is written: no escapes, comments, indicators or odd white space.
const QUOTED = String.raw`"[^"\\\u0000-\u001f\u007f-\u00a0\u2028\u2029\ufeff]+"`;
const BARE = String.raw`[A-Za-z0-9](?:[\w./()+-]|:(?=\w)| (?=[\w(]))*`;
const SCALAR = `(?:${QUOTED}|${BARE})`;
const LINE = new RegExp(String.raw`(\w+): (?:(${SCALAR})|\[((?:${SCALAR}(?:, ?${SCALAR})*)?)\])\n`, "y");
const ITEM = new RegExp(SCALAR, "g");
const MEANS_NOTHING = /^(?:null|"\s+")$/i;
const LONGEST_HEADER = 4000;
const KNOWN = new Set<string>(FIELD_NAMES);

/**
 * A shortcut for headers that are only simple `key: value` lines, as engram writes them; undefined for any other.
 * The YAML library took a third of the time of indexing. A property test holds the two to the same answers.
 */
export function readPlainHeader(text: string): { values: Map<FieldName, RawValue>; bodyStart: number } | undefined {
  if (!text.startsWith("---\n")) return undefined;
  const end = text.indexOf("\n---\n") + 1;
  if (end === 0 || end > LONGEST_HEADER) return undefined;
  const header = text.slice(0, end);
  if (EXCESSIVE.test(header)) return undefined;
  const values = new Map<FieldName, RawValue>();
  for (LINE.lastIndex = "---\n".length; LINE.lastIndex < end; ) {
    const [, key = "", scalar, list = ""] = LINE.exec(header) ?? [];
    const written = scalar === undefined ? (list.match(ITEM) ?? []) : [scalar];
    if (!KNOWN.has(key) || values.has(key as FieldName) || written.some((each) => MEANS_NOTHING.test(each)))
      return undefined;
    const texts = written.map((each) => (each.startsWith('"') ? each.slice(1, -1) : each));
    values.set(key as FieldName, scalar === undefined ? texts : texts[0]);
  }
  return { values, bodyStart: end + "---\n".length };
}
