import fc from "fast-check";
import { expect, test } from "vitest";
import { alignVersions } from "../../src/entry/align.ts";
import { parseEntry } from "../../src/entry/parse.ts";
import { patchEntry } from "../../src/entry/patch.ts";
import { entryText } from "../support/engram.ts";

const BASE = `---
# Reviewed yearly
id: 0001
title: Use pnpm # short
type: note
tags:
  - a # first
  - b
created: 2026-01-01
updated: 2026-01-01
owner: web
notes: |
  one
empty:
# The end
---
Body.
`;

function merged(...versions) {
  const [base, ours, theirs] = alignVersions(versions);
  expect([base, theirs]).toEqual([ours, ours]);
  return ours;
}

test("unknown keys and comments of both sides survive, even on adjacent lines", () => {
  const ours = (text) => text.replace("owner: web", "owner: api").replace("# short", "# brief");
  const theirs = (text) => text.replace("  one", "  two").replace("yearly", "monthly").replace("type:", "x: 1\ntype:");
  expect(merged(BASE, ours(BASE), theirs(BASE))).toBe(ours(theirs(BASE)));
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect(merged(BASE, crlf(ours(BASE)), theirs(BASE))).toBe(crlf(ours(theirs(BASE))));
});

test("edits to different fields merge, and lists merge as sets", () => {
  const list = fc.shuffledSubarray(["a", "b", "c", "d"]);
  const updated = fc.constantFrom("2026-02-01T00:00:00.000Z", "2026-03-01T00:00:00.000Z");
  const edit = (own) => fc.record({ tags: list, updated, ...own }, { requiredKeys: ["tags", "updated"] });
  const ourEdit = edit({ title: fc.constant("New: title"), pinned: fc.constant(true) });
  const theirEdit = edit({ type: fc.constant("fact"), status: fc.constant("archived"), importance: fc.constant(2) });
  fc.assert(
    fc.property(ourEdit, theirEdit, (ours, theirs) => {
      const text = merged(BASE, patchEntry(BASE, ours), patchEntry(BASE, theirs));
      const kept = (tag) => [ours, theirs][tag < "c" ? "every" : "some"](({ tags }) => tags.includes(tag));
      const entry = parseEntry(text, "project");
      expect({ ...entry, tags: entry.tags.toSorted() }).toMatchObject({
        ...ours,
        ...theirs,
        tags: ["a", "b", "c", "d"].filter(kept),
        updated: [ours.updated, theirs.updated].sort()[1],
      });
      expect(text).toMatch(/# Reviewed yearly.*# short.*owner: web.*# The end/s);
    }),
    { numRuns: 40 },
  );
});

test("two new hashes for one anchor are left in conflict", () => {
  const versions = ["1", "2", "3"].map((hash) => entryText({ anchors: [{ path: "a.ts", hash }] }));
  expect(alignVersions(versions)).toEqual(versions);
});

test("a file added on both sides merges", () => {
  const [, ours, theirs] = alignVersions(["", entryText({ tags: ["a"] }), entryText({ tags: ["b"] })]);
  expect(ours).toBe(theirs);
  expect(parseEntry(ours, "project").tags).toEqual(["a", "b"]);
});

test.each(["plain text", entryText({ id: "0002" })])("anything but the same sound entry is left alone %#", (text) => {
  expect(alignVersions([BASE, BASE, text])).toBeUndefined();
});
