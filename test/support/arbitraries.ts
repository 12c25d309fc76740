import fc from "fast-check";
import { trimBody } from "../../src/entry/body.ts";
import { normaliseTags } from "../../src/entry/field-readers.ts";
import { GUARD_LEVELS, SOURCE_TYPES, STATUSES, TASK_STATES, TYPES } from "../../src/entry/fields.ts";
import { normaliseList } from "../../src/text/lists.ts";
import { oneLine } from "../../src/text/printable.ts";

/** Texts made of the given pieces. */
export const textOf = (pieces, maxLength = 6) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

export const YAML_PIECES = [
  ..."ab1 \t\n:#-,[]{}\"'\\*&!|>%@`?~=.é日😀\u0085\u00a0\u2028\ufeff\u001b\u007f",
  ...["no", "null", "true", "0012", "1e5", "12:30", "2027-01-01", "---", "...", ": ", " #", "- ", "<<"],
];

const text = fc.oneof(textOf(YAML_PIECES), fc.string({ unit: "grapheme", maxLength: 8 }));
const line = text.map(oneLine).filter(Boolean);
const list = fc.array(line, { minLength: 1, maxLength: 3 }).map(normaliseList);
const date = fc
  .date({ min: new Date("1970-01-01"), max: new Date("9999-01-01"), noInvalidDate: true })
  .map((each) => each.toISOString());
const id = fc.constantFrom("0001", "0012", "1e5", "01jb3x1q2v7k9m4t8z0c2d5e6h", "null");
const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });

const REQUIRED = {
  id,
  title: line,
  type: fc.constantFrom(...TYPES),
  tags: fc.array(line, { maxLength: 3 }).map(normaliseTags),
  scope: fc.constant("project"),
  created: date,
  updated: date,
  body: textOf([...YAML_PIECES, "\n---\n", "\r\n", "```"], 12).map(trimBody),
};

const OPTIONAL = {
  author: line,
  pinned: fc.boolean(),
  status: fc.constantFrom(...STATUSES),
  supersedes: id,
  reviewAfter: date,
  expires: date,
  sourceType: fc.constantFrom(...SOURCE_TYPES),
  sourceRef: line,
  aliases: list,
  related: list,
  appliesTo: list,
  triggers: list,
  importance: fc.nat(5),
  anchors: fc.array(record({ path: line, symbol: line, quote: text.filter(oneLine), hash: line }, ["path", "hash"]), {
    minLength: 1,
    maxLength: 2,
  }),
  guard: record({ command: line, level: fc.constantFrom(...GUARD_LEVELS) }),
  task: record({ state: fc.constantFrom(...TASK_STATES), evidence: line }, ["state"]),
};

export const anyEntry = record({ ...REQUIRED, ...OPTIONAL }, Object.keys(REQUIRED));

const settingOrClearing = Object.entries(OPTIONAL).map(([name, value]) => [name, fc.option(value, { freq: 3 })]);
export const anyPatch = record({ ...REQUIRED, ...Object.fromEntries(settingOrClearing) }, []);
