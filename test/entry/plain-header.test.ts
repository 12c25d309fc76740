import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEntry, readEntry } from "../../src/entry/parse.ts";
import { readPlainHeader } from "../../src/entry/plain-header.ts";
import { textOf, YAML_PIECES } from "../support/arbitraries.ts";

const fileWith = (lines) => `---\nid: 0001\ntype: note\ncreated: 2026-01-01\n${lines.join("\n")}\n---\nBody\n`;

function expectTheFullReadersAnswer(text) {
  const { fields, body, problems } = readEntry(text);
  const defaults = { tags: [], scope: "project", updated: fields.created };
  expect(parseEntry(text, "project")).toEqual(problems[0] ?? { ...defaults, ...fields, body });
}

test("the shortcut gives exactly the full reader's answer", () => {
  const plain = textOf([..."abZ1_ ./()+-:", "null", "no"], 4).map((text) => `a${text}`);
  const scalar = fc.oneof(
    { arbitrary: plain, weight: 4 },
    { arbitrary: textOf(YAML_PIECES, 3).map((text) => `"${text}"`), weight: 3 },
    textOf(YAML_PIECES, 3),
  );
  const list = fc.tuple(fc.array(scalar, { maxLength: 2 }), fc.constantFrom(",", ", "));
  const value = fc.oneof(
    scalar,
    list.map(([items, comma]) => `[${items.join(comma)}]`),
  );
  const key = fc.constantFrom("tags", "aliases", "triggers", "author", "guard", "pinned", "title", "Tags", "other");
  let taken = 0;
  fc.assert(
    fc.property(scalar, key, value, (title, name, written) => {
      const text = fileWith([`title: ${title}`, `${name}: ${written}`]);
      if (readPlainHeader(text)) taken++;
      expectTheFullReadersAnswer(text);
    }),
    { numRuns: 2000 },
  );
  expect(taken).toBeGreaterThan(100);
});

test.each(["[".repeat(40), `a${" ".repeat(200)}b`, "- ".repeat(40)])("they agree on a padded title (%#)", (title) => {
  expectTheFullReadersAnswer(fileWith([`title: "${title}"`]));
});
