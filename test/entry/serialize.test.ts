import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fileNameOf } from "../../src/entry/file-name.ts";
import { parseEntry } from "../../src/entry/parse.ts";
import { serializeEntry } from "../../src/entry/serialize.ts";
import { anyEntry } from "../support/arbitraries.ts";

test("any entry reads back as it was written, with either line end", () => {
  fc.assert(
    fc.property(anyEntry, (entry) => {
      const text = serializeEntry(entry);
      expect(parseEntry(text, "project")).toEqual(entry);
      expect(parseEntry(text.replaceAll("\n", "\r\n"), "project")).toEqual(entry);
    }),
    { numRuns: 250 },
  );
});

test.each(["1.1", "1.2"])("a YAML %s reader sees the same texts", (version) => {
  fc.assert(
    fc.property(anyEntry, (entry) => {
      const { id, title, tags } = entry;
      expect(parse(serializeEntry(entry).split("\n---\n")[0], { version })).toMatchObject({ id, title, tags });
    }),
  );
});

test.each([
  ["Use pnpm, not npm!", "use-pnpm-not-npm"],
  ["../../etc/passwd", "etc-passwd"],
  ['a<b>:"c"\\d|e?*', "a-b-c-d-e"],
  ["Развертывание キャッシュ", "развертывание-キャッシュ"],
  ["Cafe\u0301", "caf\u00e9"],
  ["日".repeat(50), "日".repeat(20)],
  ["😀 !!!", "engram"],
])("the title %s names the file %s", (title, slug) => {
  expect(fileNameOf("0001", title)).toBe(`0001-${slug}.md`);
});
