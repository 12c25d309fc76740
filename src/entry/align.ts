import { isDeepStrictEqual } from "node:util";
import { isMap } from "yaml";
import { EngramError } from "../errors.ts";
import { lineEndOf, toLf } from "../text/lines.ts";
import type { FieldName } from "./fields.ts";
import { CONFLICT, mapSides, mergeFields, mergeValue, type Sides } from "./merge-fields.ts";
import { readEntry } from "./parse.ts";
import { patchEntry } from "./patch.ts";
import type { Patch } from "./schema.ts";

/** A file's text in order, by what each piece is: a key with its value, the comments above a key, or the body. */
type Pieces = Map<string, string>;

/**
 * Rewrites the three versions of an entry so that they differ only in their bodies and in true conflicts. A merge by
 * line then does the rest. Undefined when they are not three sound versions of one entry. The base may be empty.
 */
export function alignVersions(sources: Sides<string>): Sides<string> | undefined {
  const texts = mapSides(sources, toLf);
  const readings = mapSides(texts, readEntry);
  const present = readings.slice(texts[0] === "" ? 1 : 0);
  if (present.some(({ problems, fields }) => problems.length > 0 || fields.id !== readings[1].fields.id))
    return undefined;
  const settled = mergeFields(mapSides(readings, ({ fields }) => fields));
  try {
    const pieces = mapSides(texts, (text): Pieces => (text ? piecesOf(patchEntry(text, settled)) : new Map()));
    const aligned = alignPieces(pieces, settled);
    if (!aligned.slice(1).every((text) => holds(text, settled))) return undefined;
    const lineEnd = mergeValue(mapSides(sources, lineEndOf));
    return mapSides(aligned, (text) => (lineEnd === "\r\n" ? text.replaceAll("\n", lineEnd) : text));
  } catch (error) {
    if (error instanceof EngramError) return undefined;
    throw error;
  }
}

function alignPieces(sides: Sides<Pieces>, settled: Patch): Sides<string> {
  const names = [...sides[1].keys()];
  // A piece that we lack goes before the one that follows it on their side.
  let next = names.length;
  for (const name of [...sides[2].keys()].reverse()) {
    if (sides[1].has(name)) next = names.indexOf(name);
    else names.splice(next, 0, name);
  }
  const merged = names.map((name) => {
    const texts = mapSides(sides, (pieces) => pieces.get(name) ?? "");
    const text = mergeValue(texts);
    if (text !== CONFLICT || !Object.hasOwn(settled, name)) return text;
    // One value, written two ways: either will do, unless that loses a comment.
    const [, ours, theirs] = texts;
    return !theirs.includes(" #") ? ours : !ours.includes(" #") ? theirs : CONFLICT;
  });
  return mapSides(sides, (pieces) =>
    names.map((name, at) => (merged[at] === CONFLICT ? (pieces.get(name) ?? "") : merged[at])).join(""),
  );
}

function piecesOf(text: string): Pieces {
  const { frontmatter } = readEntry(text);
  const contents = frontmatter?.document.contents;
  if (!frontmatter || !isMap(contents) || contents.flow) throw new EngramError("refused", "It has no key a line.");
  const { start, end, bodyStart, pairs } = frontmatter;
  const known = new Map([...pairs].map(([name, { key }]) => [key, name]));
  const pieces: Pieces = new Map();
  let at = 0;
  const cut = (name: string, to: number): void => {
    if (pieces.has(name)) throw new EngramError("refused", "It has a key twice.");
    pieces.set(name, text.slice(at, to));
    at = Math.max(at, to);
  };
  cut("opening", start + 1);
  for (const { key, value } of contents.items) {
    const name = known.get(key) ?? `key ${String(key)}`;
    cut(`above ${name}`, text.lastIndexOf("\n", start + key.range[0]) + 1);
    cut(name, text.indexOf("\n", start + Math.max(key.range[1], value?.range[1] ?? 0) - 1) + 1);
  }
  cut("below", end);
  cut("closing", bodyStart);
  cut("body", text.length);
  return pieces;
}

function holds(text: string, settled: Patch): boolean {
  const { fields, problems } = readEntry(text);
  const hasValue = ([name, value]: [string, unknown]): boolean =>
    isDeepStrictEqual(fields[name as FieldName] ?? null, value);
  return problems.length === 0 && Object.entries(settled).every(hasValue);
}
