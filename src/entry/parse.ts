import { type Document, isAlias, isMap, isScalar, isSeq } from "yaml";
import { lineAt, toLf } from "../text/lines.ts";
import { trimBody } from "./body.ts";
import { FIELD_READERS, InvalidValue, type RawValue } from "./field-readers.ts";
import type { FieldName, Scope } from "./fields.ts";
import { type Frontmatter, readFrontmatter } from "./frontmatter.ts";
import { readPlainHeader } from "./plain-header.ts";
import type { Problem } from "./problem.ts";
import type { Entry, Fields } from "./schema.ts";

/** What a file says, whether or not that is a whole entry. */
export interface Reading {
  fields: Partial<Fields>;
  body: string;
  frontmatter?: Frontmatter;
  problems: Problem[];
}

/** The other required fields follow from these and from the store. */
const ESSENTIAL = ["id", "title", "type", "created"] as const;
const DEEPEST_VALUE = 4;
const MOST_VALUES = 20_000;
const MOST_ALIASES = 20;

/** The entry that a file in a store of `scope` holds, or the first reason why it holds none. */
export function parseEntry(text: string, scope: Scope): Entry | Problem {
  const { fields, body, problems } = readFields(text);
  const { id = "", title = "", type = "note", tags = [], created = "", updated = created, scope: _, ...rest } = fields;
  return problems[0] ?? { id, title, type, tags, scope, created, updated, ...rest, body };
}

/** Like `readEntry`, but sooner, and perhaps without the places of the fields. */
export function readFields(text: string): Reading {
  return readPlainEntry(toLf(text)) ?? readEntry(text);
}

export function readEntry(source: string): Reading {
  const text = toLf(source);
  const frontmatter = readFrontmatter(text);
  const bodyStart = "code" in frontmatter ? 0 : frontmatter.bodyStart;
  const body = trimBody(text.slice(bodyStart));
  const conflict = mergeConflict(text);
  if (conflict) return { fields: {}, body, problems: [conflict] };
  if ("code" in frontmatter) return { fields: {}, body, problems: [frontmatter] };

  const fields: Partial<Record<FieldName, unknown>> = {};
  const problems: Problem[] = [];
  const given = new Set<FieldName>();
  const rawValue = valueReader(frontmatter.document);
  for (const [name, { key, value }] of frontmatter.pairs) {
    try {
      const raw = rawValue(value);
      if (raw === undefined) continue;
      fields[name] = FIELD_READERS[name](raw);
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      const line = lineAt(text, frontmatter.start + key.range[0]);
      problems.push({ code: "field_invalid", line, message: `${name} ${error.message}`, hint: "Correct that line." });
    }
    given.add(name);
  }
  problems.push(...ESSENTIAL.filter((name) => !given.has(name)).map(missingField));
  return { fields: fields as Partial<Fields>, body, frontmatter, problems };
}

/** Undefined unless the file is simple and sound, so that every message comes from the full reader. */
function readPlainEntry(text: string): Reading | undefined {
  const header = readPlainHeader(text);
  if (!header || !ESSENTIAL.every((name) => header.values.has(name)) || mergeConflict(text)) return undefined;
  const fields: Partial<Record<FieldName, unknown>> = {};
  try {
    for (const [name, raw] of header.values) fields[name] = FIELD_READERS[name](raw);
  } catch {
    return undefined;
  }
  return { fields: fields as Partial<Fields>, body: trimBody(text.slice(header.bodyStart)), problems: [] };
}

export function missingField(name: FieldName): Problem {
  const hint = "Add it, or let `engram check --fix` fill it in.";
  return { code: "required_field_missing", line: 1, message: `the required field ${name} is missing`, hint };
}

/** Converts nodes within a budget shared by the whole header, so that aliases cannot multiply it. */
function valueReader(document: Document.Parsed): (node: unknown) => RawValue {
  let values = 0;
  let aliases = 0;
  return function read(node: unknown, depth = 0): RawValue {
    if (depth > DEEPEST_VALUE || ++values > MOST_VALUES) throw new InvalidValue("is nested too deeply");
    if (isAlias(node)) {
      const target = ++aliases > MOST_ALIASES ? undefined : node.resolve(document);
      if (!target) throw new InvalidValue("is a YAML alias that cannot be followed (quote a value that begins with *)");
      return read(target, depth + 1);
    }
    if (isSeq(node)) return node.items.map((item) => read(item, depth + 1));
    if (isMap(node)) {
      return new Map(node.items.map(({ key, value }) => [String(key).toLowerCase(), read(value, depth + 1)]));
    }
    if (!isScalar(node)) return undefined;
    const value = String(node.value ?? "");
    const empty = value.trim() === "" || (node.type === "PLAIN" && /^(?:~|null|Null|NULL)$/.test(value));
    return empty ? undefined : value;
  };
}

/** Git's markers, unless a code fence shows that the note is about them. */
function mergeConflict(text: string): Problem | undefined {
  if (!text.includes("<<<<<<< ")) return undefined;
  let fenced = false;
  let opened: number | undefined;
  for (const [position, line] of text.split("\n").entries()) {
    if (opened === undefined && /^\s*(?:```|~~~)/.test(line)) fenced = !fenced;
    else if (!fenced && line.startsWith("<<<<<<< ")) opened ??= position + 1;
    else if (opened !== undefined && line.startsWith(">>>>>>> ")) {
      const conflict = conflictAt(opened);
      return { ...conflict, hint: `${conflict.hint} To quote markers, put them in a code fence.` };
    }
  }
  return undefined;
}

export function conflictAt(line: number): Problem {
  const hint = "Keep the right side and delete the markers.";
  return { code: "merge_conflict", line, message: "the file holds git's conflict markers", hint };
}
