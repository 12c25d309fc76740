import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { jsonDocument } from "../../src/setup/json-document.ts";

const owns = (value) => value === "engram";
const settings = [
  { path: ["a", "list"], value: "engram", owns },
  { path: ["a", "map"], key: "engram", value: "engram", owns },
];

const trivia = fc.constantFrom("", "", " ", "\n", "\r\n\t", " // a, ]\n", "/* }, */", "\n\n  ");
const container = (open, close, children) =>
  fc
    .tuple(children, fc.array(trivia, { minLength: 7, maxLength: 7 }), fc.boolean())
    .map(([items, [...gaps], comma]) => {
      const inside = items.map((item) => gaps.pop() + item + gaps.pop()).join(",");
      return `${open}${inside}${comma && inside ? "," : ""}${gaps.pop()}${close}`;
    });
const object = (members) =>
  container(
    "{",
    "}",
    fc
      .record(members, { requiredKeys: [] })
      .map((found) => Object.entries(found).map(([key, text]) => `"${key}":${text}`)),
  );
const scalar = fc.constantFrom("1", '"http://x"', "null", '"é,"');
const list = container("[", "]", fc.array(scalar, { maxLength: 3 }));
const files = object({ x: scalar, a: object({ list, map: object({ y: scalar }), z: scalar }), w: list });

test.each(["jsonc", "json5"])(
  "in %s of any layout, adding keeps every value and removing restores the text",
  (dialect) => {
    const document = jsonDocument({ path: "file", holds: "", settings, dialect });
    fc.assert(
      fc.property(files, (text) => {
        const added = document.add(text);
        const errors = [];
        const old = parse(text);
        const a = { ...old.a, list: [...(old.a?.list ?? []), "engram"], map: { ...old.a?.map, engram: "engram" } };
        expect(parse(added.text, errors, { allowTrailingComma: true })).toEqual({ ...old, a });
        expect(errors).toEqual([]);
        expect(document.add(added.text).text).toBe(added.text);
        expect(document.remove(added.text, added.blanks)).toBe(text);
      }),
      { numRuns: 1000 },
    );
  },
);

test("removing a value never pulls the next one into a comment", () => {
  const document = jsonDocument({ path: "file", holds: "", settings });
  expect(parse(document.remove('{"a":{"list":[ // note\n"engram", 2]}}', {}))).toEqual({ a: { list: [2] } });
});
