import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseEntry } from "../../src/entry/parse.ts";
import { patchEntry } from "../../src/entry/patch.ts";
import { serializeEntry } from "../../src/entry/serialize.ts";
import { anyEntry, anyPatch } from "../support/arbitraries.ts";

const BY_HAND = `---
# Reviewed by the platform team
title:   'Use pnpm'   # not npm
id: 0001
type: Decision
owner: {team: platform}
tags:
  # the main one
  - "tooling"   # since 2025
  - ci
created: 2025-01-15
author:
sourceRef: >
  a folded
  text
review_after: 2026-01-01
---

Body with trailing spaces.${"  "}

`;

const CHANGES = [
  [{ title: "Use: yarn" }, "title:   'Use pnpm' ", 'title: "Use: yarn" '],
  [{ type: "fact" }, "type: Decision", "type: fact"],
  [{ tags: ["tooling", "ci", "node"] }, "  - ci\n", "  - ci\n  - node\n"],
  [{ tags: ["tooling"] }, "  - ci\n", ""],
  [{ author: "Ann" }, "author:", "author: Ann"],
  [{ sourceRef: "x" }, ">\n  a folded\n  text", "x"],
  [{ sourceRef: null }, "sourceRef: >\n  a folded\n  text\n", ""],
  [{ reviewAfter: "2028-01-01T00:00:00.000Z" }, "2026-01-01", "2028-01-01T00:00:00.000Z"],
  [{ pinned: true }, "2026-01-01\n", "2026-01-01\npinned: true\n"],
  [{ status: "superseded" }, "---\n", "---\nstatus: superseded\n"],
  [{ body: "New." }, "Body with trailing spaces.  \n\n", "New.\n"],
  [{ type: "decision", created: "2025-01-15T00:00:00.000Z", expires: null }, "", ""],
];

test.each(CHANGES)("%j changes only its own bytes", (patch, before, after) => {
  const expected = BY_HAND.replace(before, after);
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect(patchEntry(BY_HAND, patch)).toBe(expected);
  expect(patchEntry(crlf(BY_HAND), patch)).toBe(crlf(expected));
});

test("mixed line ends survive", () => {
  const mixed = BY_HAND.replace("id: 0001\n", "id: 0001\r\n");
  expect(patchEntry(mixed, { type: "fact" })).toBe(mixed.replace("Decision", "fact"));
});

test("a change that would reach another field through an anchor is refused", () => {
  const text = "---\nid: 1\ntitle: &t Same\nauthor: *t\ntype: note\ncreated: 2025-01-15\n---\n";
  expect(() => patchEntry(text, { title: "Other" })).toThrow(/cannot be made|would break/);
});

test("a file that cannot be parsed is never patched", () => {
  expect(() => patchEntry("---\ntitle: [\n---\n", { title: "x" })).toThrow(/cannot be made/);
});

const blockStyle = ({ body, ...fields }) => `---\n${stringify(fields, { lineWidth: 30 })}---\n${body}`;

test.each([
  ["as engram writes it", serializeEntry],
  ["in block style", blockStyle],
])("any patch lands on a file %s, and keeps comments and unknown keys", (_, write) => {
  const foreign = "# a comment\nx-owner:   [a,   b] # theirs\n";
  fc.assert(
    fc.property(anyEntry, anyPatch, (entry, patch) => {
      const source = write(entry).replace("\ntype:", `\n${foreign}type:`);
      const patched = patchEntry(source, patch);
      const expected = Object.entries({ ...parseEntry(source, "project"), ...patch });
      expect(parseEntry(patched, "project")).toEqual(
        Object.fromEntries(expected.filter(([, value]) => value !== null)),
      );
      expect(patched).toContain(foreign);
      expect(patchEntry(patched, patch)).toBe(patched);
    }),
    { numRuns: 100 },
  );
});
