import type { SearchField } from "../catalog/layout.ts";
import { LIMITS } from "../entry/fields.ts";
import { EngramError } from "../errors.ts";
import { splitChunks, type Words, wordsOf, wordsOfText } from "../text/words.ts";

export interface Operand extends Words {
  kind: "word" | "phrase" | "prefix";
  field?: SearchField;
}

/** Alternatives, each of which is a list of things that must all match. */
export type Query = (Operand | { group: Query })[][];

interface OpenGroup {
  group: Query;
  /** Of `tag:(a OR b)`. */
  field?: SearchField;
}

const TOKEN =
  /(\(*)(?:(title|tags?|alias|aliases|type|body):(?=[^\s:])(\(*))?(?:["“]([^"“”]*)["”](?!\w)(\)*)|(\S+)|(?<=\())/gi;
const CODE = /^[-.:]|[_/\\#@$%^&*=<>~`|[\]{}]|\w[.:(]\S|[a-z][A-Z]|[A-Za-z]-?\d/;
const DEEPEST_GROUP = 16;
const SHORTEST_PREFIX = 2;

/** Reads the query language. Nothing is a syntax error: what is not syntax is text. */
export function parseQuery(text: string): Query {
  if (Buffer.byteLength(text) > LIMITS.queryBytes) {
    throw new EngramError("refused", `The query is longer than ${LIMITS.queryBytes / 1024} KiB.`, "Use its key words.");
  }
  const root: Query = [];
  const open: OpenGroup[] = [];
  let joinsPrevious = false;
  const add = (item: Query[number][number]): void => {
    const query = open.at(-1)?.group ?? root;
    const previous = joinsPrevious ? query.at(-1) : undefined;
    if (previous) previous.push(item);
    else query.push([item]);
    joinsPrevious = false;
  };
  const openGroups = (count: number, field: SearchField | undefined): void => {
    for (let left = count; left > 0 && open.length < DEEPEST_GROUP; left--) {
      const group: Query = [];
      add({ group });
      open.push({ group, field });
    }
  };
  // Only AND or a field gives parentheses a meaning, and elsewhere they are part of pasted code.
  const hasAnd = /\sAND\s/.test(text);
  const tokens = [...text.matchAll(TOKEN)];
  for (const [token, opening = "", filter, fieldOpening = "", phrase, closing = "", word = ""] of tokens) {
    if ((token === "AND" || token === "OR") && tokens.length > 1) {
      joinsPrevious = token === "AND";
      continue;
    }
    const outerField = open.at(-1)?.field;
    const field = (filter?.toLowerCase().replace(/^(tag|alias)e?s$/, "$1") as SearchField | undefined) ?? outerField;
    if (hasAnd || outerField) openGroups(opening.length, outerField);
    openGroups(fieldOpening.length, field);
    const operand = operandOf(phrase, word, field);
    if (operand.parts.length > 0) add(operand);
    const unmatched = closing.length + word.split(")").length - word.split("(").length;
    if (unmatched > 0) open.splice(-unmatched);
  }
  return root;
}

/** Whether the query has no AND, group or field, so that any one of its words makes a match. */
export function hasNoConditions(query: Query): boolean {
  return query.every(([item, other]) => !other && item && !("group" in item) && !item.field);
}

/** A text in which nothing is syntax, such as a prompt. */
export function plainQuery(text: string): Query {
  const operands = splitChunks(text).map((chunk): Operand => ({ kind: "word", ...wordsOf(chunk) }));
  return operands.filter(({ parts }) => parts.length > 0).map((operand) => [operand]);
}

/** The text to match by meaning. There is none if the query has syntax, or half of its words look like code. */
export function proseOf(text: string, query: Query): string[] {
  const isPlain = hasNoConditions(query) && operandsOf(query).every(({ kind }) => kind === "word");
  const words = text.trim().split(/\s+/);
  const code = words.filter((word) => CODE.test(word));
  return query.length > 0 && isPlain && code.length < words.length / 2 ? [text] : [];
}

export function operandsOf(query: Query): Operand[] {
  return query.flat().flatMap((item) => ("group" in item ? operandsOf(item.group) : item));
}

function operandOf(phrase: string | undefined, word: string, field: SearchField | undefined): Operand {
  const { parts, extras } = wordsOfText(phrase ?? word);
  const isPrefix = /[^*]\*\)*$/.test(word) && (parts.at(-1)?.length ?? 0) >= SHORTEST_PREFIX;
  return { kind: phrase !== undefined ? "phrase" : isPrefix ? "prefix" : "word", parts, extras, field };
}
