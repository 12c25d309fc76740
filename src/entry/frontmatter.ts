import matter from "gray-matter";
import { type Document, isMap, isScalar, type Pair, type ParsedNode, parseDocument } from "yaml";
import { lineAt } from "../text/lines.ts";
import { unlessTooDeep } from "../text/nesting.ts";
import { FIELD_NAMES, type FieldName, LIMITS } from "./fields.ts";
import type { Problem } from "./problem.ts";

export type FieldPair = Pair<ParsedNode, ParsedNode | null>;

/** A parsed header. Offsets count in the file's LF-normalised text; node ranges count from `start`. */
export interface Frontmatter {
  document: Document.Parsed;
  pairs: Map<FieldName, FieldPair>;
  start: number;
  /** Where the line of the closing `---` begins. */
  end: number;
  bodyStart: number;
}

const OPENING = /^\s*---[ \t]*(?:([a-z]+)[ \t]*)?(?=\n)/i;
const CLOSING = /^\n---[ \t]*(?:\n|$)/;
// Deep nesting overflows yaml's stack, and long runs of white space make gray-matter quadratic.
export const EXCESSIVE = /\s{200}|(?:[[{]\s{0,4}|[-?] ){40}/;
const FIELD_BY_SPELLING = new Map(FIELD_NAMES.map((name) => [name.toLowerCase(), name]));

const refuse = (): never => {
  throw new Error("Only YAML frontmatter is read.");
};

// gray-matter's own engines would evaluate a `---js` header as code, and turn `0012` into 10.
const ENGINES = {
  yaml: {
    parse: (source: string): object => ({
      document: parseDocument(source, { schema: "failsafe", uniqueKeys: false, prettyErrors: false }),
    }),
    stringify: refuse,
  },
  javascript: refuse,
  json: refuse,
};

export function readFrontmatter(text: string): Frontmatter | Problem {
  const opening = OPENING.exec(text);
  if (!opening) {
    const hint = "Begin the file with a --- block of fields, or let `engram check --fix` adopt it.";
    return { code: "frontmatter_missing", line: 1, message: "the file has no frontmatter", hint };
  }
  if (!/^(?:ya?ml)?$/i.test(opening[1] ?? "")) return invalid("is not YAML", "Open it with a plain --- line.");
  const start = opening[0].length;
  const close = text.indexOf("\n---", start);
  const closing = close === -1 ? null : CLOSING.exec(text.slice(close));
  if (!closing) return invalid("is never closed", "End the fields with a line that holds only ---.");
  const header = text.slice(start, close);
  if (Buffer.byteLength(header) > LIMITS.frontmatterBytes) {
    return invalid(`is larger than ${LIMITS.frontmatterBytes / 1024} KiB`, "Move long text into the body.");
  }
  const document = EXCESSIVE.test(header) ? undefined : unlessTooDeep(() => parseHeader(header));
  if (!document) return invalid("is nested or padded too deeply", "Keep it to plain fields and lists.");

  const pairs = knownPairs(document);
  if (pairs instanceof Map) return { document, pairs, start, end: close + 1, bodyStart: close + closing[0].length };
  const hint = 'Put a value that holds ": " or begins with a symbol in double quotes, and give each key once.';
  return { code: "yaml_invalid", line: lineAt(text, start + pairs.offset), message: pairs.message, hint };
}

function parseHeader(header: string): Document.Parsed {
  return matter(`---${header}\n---`, { engines: ENGINES }).data.document ?? parseDocument("");
}

function knownPairs(document: Document.Parsed): Map<FieldName, FieldPair> | { offset: number; message: string } {
  const [error] = document.errors;
  // The library's own messages can quote the file.
  if (error)
    return { offset: error.pos[0], message: `invalid YAML (${error.code.toLowerCase().replaceAll("_", " ")})` };
  const pairs = new Map<FieldName, FieldPair>();
  if (document.contents === null) return pairs;
  if (!isMap(document.contents)) return { offset: 1, message: "the frontmatter is not a list of key: value fields" };
  for (const pair of document.contents.items) {
    const spelling = isScalar(pair.key) ? String(pair.key.value) : "";
    const name = FIELD_BY_SPELLING.get(spelling.toLowerCase().replace(/[-_ ]/g, ""));
    if (!name) continue;
    if (pairs.has(name)) return { offset: pair.key.range[0], message: `${name} is given twice` };
    pairs.set(name, pair);
  }
  return pairs;
}

function invalid(what: string, hint: string): Problem {
  return { code: "frontmatter_invalid", line: 1, message: `the frontmatter ${what}`, hint };
}
