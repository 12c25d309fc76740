import { isDeepStrictEqual } from "node:util";
import { isCollection, isMap, isScalar, isSeq } from "yaml";
import { EngramError } from "../errors.ts";
import { toLf } from "../text/lines.ts";
import { FIELD_NAMES, type FieldName } from "./fields.ts";
import type { FieldPair, Frontmatter } from "./frontmatter.ts";
import { readEntry } from "./parse.ts";
import type { Patch } from "./schema.ts";
import { afterKey, serializeBody } from "./serialize.ts";

interface Splice {
  from: number;
  to: number;
  text: string;
}

/** Changes only the bytes of the patched fields: other keys, comments, order and line ends stay as they were. */
export function patchEntry(source: string, patch: Patch): string {
  const before = readEntry(source);
  const { frontmatter } = before;
  if (!frontmatter) throw cannotSplice();
  const text = toLf(source);
  const expected: Record<string, unknown> = { ...before.fields };
  const splices: Splice[] = [];
  for (const name of FIELD_NAMES) {
    const value = patch[name];
    if (value === undefined || isDeepStrictEqual(value, before.fields[name])) continue;
    if (value === null) delete expected[name];
    else expected[name] = value;
    const pair = frontmatter.pairs.get(name);
    if (pair) splices.push(replaceField(text, frontmatter, pair, name, value));
    else if (value !== null) splices.push(insertField(text, frontmatter, name, value));
  }
  const body = patch.body ?? before.body;
  if (body !== before.body) splices.push(replaceBody(text, frontmatter, before.body, body));

  const patched = applySplices(source, splices);
  const after = readEntry(patched);
  const [problem] = after.problems;
  if (problem && before.problems.length === 0 && problem.code !== "yaml_invalid") {
    throw new EngramError("refused", `The edit would break the entry: ${problem.message}.`, problem.hint);
  }
  if (after.body !== body || !isDeepStrictEqual({ ...after.fields }, expected)) throw cannotSplice();
  return patched;
}

function replaceField(text: string, { start }: Frontmatter, pair: FieldPair, name: FieldName, value: unknown): Splice {
  const keyEnd = start + pair.key.range[1];
  const written = text.slice(keyEnd, start + (pair.value?.range[1] ?? 0)).trimEnd();
  const isEmpty = !pair.value || pair.value.range[0] === pair.value.range[1];
  const valueEnd = isEmpty ? text.indexOf(":", keyEnd) + 1 : keyEnd + written.length;
  if (value === null) return { from: lineStart(text, keyEnd), to: text.indexOf("\n", valueEnd) + 1, text: "" };
  if (!isSeq(pair.value) || pair.value.flow) {
    const isBlock = isCollection(pair.value) && !pair.value.flow;
    return { from: keyEnd, to: isBlock ? text.indexOf("\n", valueEnd) : valueEnd, text: afterKey(name, value) };
  }
  const firstItem = start + pair.value.range[0];
  const indent = text.slice(lineStart(text, firstItem), firstItem);
  // An item that stays keeps its quotes, and so its comment.
  const typed = new Map(
    pair.value.items.flatMap((item) => {
      const source = text.slice(start + item.range[0], start + item.range[1]);
      return isScalar(item) && !source.includes("\n") ? [[item.value, `${indent}- ${source}`] as const] : [];
    }),
  );
  const items = Array.isArray(value) ? value : [];
  const replacement = afterKey(name, value, indent)
    .split("\n")
    .map((line, at) => typed.get(items[at - 1]) ?? line)
    .join("\n");
  const to = text.indexOf("\n", valueEnd);
  return { from: keyEnd, to, text: withListComments(text.slice(keyEnd, to), replacement) };
}

/** Carries the comments of a one-item-per-line list over to its new lines. */
function withListComments(before: string, after: string): string {
  const lines = after.split("\n");
  let next = 1;
  for (const line of before.split("\n")) {
    const kept = lines.findIndex(
      (candidate) => line.startsWith(candidate) && /^(?:\s+#|\s*$)/.test(line.slice(candidate.length)),
    );
    if (/^\s*#/.test(line)) lines.splice(next++, 0, line);
    else if (kept !== -1) {
      lines[kept] = line;
      next = kept + 1;
    }
  }
  return lines.join("\n");
}

function insertField(text: string, { document, start, end }: Frontmatter, name: FieldName, value: unknown): Splice {
  const firstKey = isMap(document.contents) ? start + document.contents.range[0] : end;
  const line = `${text.slice(lineStart(text, firstKey), firstKey)}${name}${afterKey(name, value)}\n`;
  // First, away from the lines that edits touch, so that superseding merges cleanly with another branch's edit.
  const at = name === "status" || name === "id" ? start + 1 : end;
  return { from: at, to: at, text: line };
}

function replaceBody(text: string, { bodyStart }: Frontmatter, before: string, after: string): Splice {
  const lead = text[bodyStart - 1] === "\n" ? "" : "\n";
  if (before === "") return { from: bodyStart, to: text.length, text: lead + serializeBody(after) };
  // An append leaves the bytes of the old body alone.
  const kept = after.startsWith(before) ? before.length : 0;
  const from = text.indexOf(before, bodyStart) + kept;
  return { from, to: text.length, text: serializeBody(after).slice(kept) };
}

/** Splices count in LF-normalised text; `source` may have any line ends, and new lines take its first one. */
function applySplices(source: string, splices: Splice[]): string {
  const lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? "\n";
  let result = "";
  let at = 0;
  let normalised = 0;
  const advanceTo = (offset: number): number => {
    for (; normalised < offset; normalised++) at += source.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  for (const { from, to, text } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += source.slice(at, advanceTo(from)) + text.replaceAll("\n", lineEnd);
    advanceTo(to);
  }
  return result + source.slice(at);
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset - 1) + 1;
}

function cannotSplice(): EngramError {
  const hint = "Edit the file by hand, or write its frontmatter as one `key: value` per line.";
  return new EngramError("refused", "That change cannot be made without disturbing the rest of the frontmatter.", hint);
}
