import { normaliseList, splitCommas } from "../text/lists.ts";
import { oneLine } from "../text/printable.ts";
import { readSwitch } from "../text/switch.ts";
import { readDate } from "./dates.ts";
import { ALL_SCOPES, GUARD_LEVELS, LIMITS, SCOPES, SOURCE_TYPES, STATUSES, TASK_STATES, TYPES } from "./fields.ts";
import type { Fields } from "./schema.ts";

/** A YAML value with every scalar as it was typed. */
export type RawValue = string | undefined | RawValue[] | Map<string, RawValue>;

/** Its message continues a sentence that begins with the field's name. */
export class InvalidValue extends Error {}

const ID = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** How each field is read, forgiving the ways people type it. */
export const FIELD_READERS: { [Name in keyof Fields]-?: (raw: RawValue) => Fields[Name] } = {
  id,
  title: (raw) => oneLine(text(raw)),
  type: choice(TYPES),
  tags: (raw) => normaliseTags(commaList(raw)),
  scope: choice(ALL_SCOPES),
  created: date,
  updated: date,
  author: text,
  pinned: boolean,
  status: choice(STATUSES),
  supersedes: id,
  reviewAfter: date,
  expires: date,
  sourceType: choice(SOURCE_TYPES),
  sourceRef: text,
  sourceHash: text,
  sourcePart: text,
  proposedFor: choice(SCOPES),
  aliases: commaList,
  related: commaList,
  appliesTo: commaList,
  triggers: list,
  importance,
  anchors: (raw) =>
    (Array.isArray(raw) ? raw : [raw]).map((item) => {
      const anchor = mapping(item, "path and hash");
      const [symbol, quote] = [anchor.get("symbol"), anchor.get("quote")];
      return {
        path: part("path", text, anchor),
        ...(symbol !== undefined && { symbol: text(symbol) }),
        ...(typeof quote === "string" && { quote }),
        hash: part("hash", text, anchor),
      };
    }),
  guard: (raw) => {
    const guard = typeof raw === "string" ? new Map([["command", raw]]) : mapping(raw, "command and level");
    const level = guard.get("level") === undefined ? "block" : part("level", choice(GUARD_LEVELS), guard);
    return { command: part("command", text, guard), level };
  },
  task: (raw) => {
    const task = typeof raw === "string" ? new Map([["state", raw]]) : mapping(raw, "a state");
    const evidence = task.get("evidence");
    return {
      state: part("state", choice(TASK_STATES), task),
      ...(evidence !== undefined && { evidence: text(evidence) }),
    };
  },
  accepted: commaList,
};

export function normaliseTags(tags: string[]): string[] {
  return normaliseList(tags.map((tag) => tag.replace(/^[\s#]+/, "")));
}

function text(raw: RawValue): string {
  if (typeof raw !== "string") throw new InvalidValue("must be text (put it in double quotes)");
  return raw.trim();
}

function id(raw: RawValue): string {
  const value = text(raw).toLowerCase();
  if (!ID.test(value)) throw new InvalidValue("must be an id: up to 64 letters, digits, - and _");
  return value;
}

function choice<Choice extends string>(choices: readonly Choice[]): (raw: RawValue) => Choice {
  return (raw) => {
    const value = typeof raw === "string" ? raw.trim().toLowerCase() : "";
    const chosen = choices.find((candidate) => candidate === value);
    if (!chosen) throw new InvalidValue(`must be one of ${choices.join(", ")}`);
    return chosen;
  };
}

function boolean(raw: RawValue): boolean {
  const value = readSwitch(text(raw));
  if (value === undefined) throw new InvalidValue("must be true or false");
  return value;
}

function date(raw: RawValue): string {
  const reading = readDate(text(raw));
  if ("error" in reading) throw new InvalidValue(reading.error);
  return reading.iso;
}

function importance(raw: RawValue): number {
  const value = Number(text(raw));
  if (Number.isInteger(value) && value >= 0 && value <= LIMITS.importance) return value;
  throw new InvalidValue(`must be a whole number from 0 to ${LIMITS.importance}`);
}

function list(raw: RawValue): string[] {
  // An unquoted [[wikilink]] is a nested list to YAML.
  const items: RawValue[] = Array.isArray(raw) ? raw : [raw];
  const flat = items.flatMap((item) => (Array.isArray(item) ? list(item) : item === undefined ? [] : [item]));
  if (!flat.every((item) => typeof item === "string")) throw new InvalidValue("must be a list of texts");
  return normaliseList(flat);
}

function commaList(raw: RawValue): string[] {
  return typeof raw === "string" ? splitCommas(raw) : list(raw);
}

function mapping(raw: RawValue, expected: string): Map<string, RawValue> {
  if (!(raw instanceof Map)) throw new InvalidValue(`must have ${expected}`);
  return raw;
}

function part<Value>(key: string, read: (raw: RawValue) => Value, from: Map<string, RawValue>): Value {
  try {
    return read(from.get(key));
  } catch (error) {
    throw error instanceof InvalidValue ? new InvalidValue(`needs a ${key}, which ${error.message}`) : error;
  }
}
