import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memoryWith, NOW, operationsOn, refusal } from "../support/memory.ts";

const PNPM = { title: "Use pnpm", body: "The lockfile is checked in CI.", type: "decision", tags: ["a", "b"] };

test("an entry is one file in the documented format", async () => {
  const { project, memory } = memoryWith();
  const { id, path } = (await memory.add(PNPM)).entry;
  expect(id).toMatch(/^[0-9a-hjkmnp-tv-z]{26}$/);
  expect(path).toBe(join(project.entries, `${id}-use-pnpm.md`));
  expect(readFileSync(path, "utf8")).toBe(
    `---\nid: "${id}"\ntitle: Use pnpm\ntype: decision\ntags: [a, b]\nscope: project\ncreated: ${NOW}\nupdated: ${NOW}\n---\n${PNPM.body}\n`,
  );
});

test.each([
  ["First line\nSecond", "First line"],
  ["# A heading\n\nText", "A heading"],
  ["- a bullet\n- another", "a bullet"],
  ["```sh\nnpm ci\n```", "npm ci"],
  ["word ".repeat(100).trim(), `${"word ".repeat(23).trim()}…`],
])("with no title, the first line is the title and the body stays whole (%#)", async (body, title) => {
  expect((await memoryWith().memory.add({ body })).entry).toMatchObject({ title, body });
});

test.each([
  [{}, false],
  [{ tags: ["b", "a"], body: `\n${PNPM.body}\r\n` }, false],
  [{ tags: undefined, type: undefined }, false],
  [{ body: "Another body." }, true],
  [{ tags: ["a"] }, true],
  [{ pinned: true }, true],
  [{ scope: "personal" }, true],
])("adding it again with %j makes a second entry: %s", async (difference, created) => {
  const result = await memoryWith([PNPM]).memory.add({ ...PNPM, ...difference });
  expect([result.created, result.entry.id !== "0001"]).toEqual([created, created]);
});

test("an inactive entry is no duplicate", async () => {
  const { memory } = memoryWith([{ ...PNPM, status: "archived" }]);
  expect(await memory.add(PNPM)).toMatchObject({ created: true, warnings: [] });
});

test("a retried add with a span and a predecessor is a duplicate", async () => {
  const { project, memory } = memoryWith([{}]);
  const input = { ...PNPM, expires: "90d", supersedes: "0001" };
  await memory.add(input);
  expect((await operationsOn(project, { now: () => Date.parse(NOW) + 5000 }).add(input)).created).toBe(false);
});

test("a near duplicate is written, with a hint whose command settles it", async () => {
  const { project, memory } = memoryWith([PNPM]);
  expect((await memory.add({ title: "Use UTC", body: "Servers log in one zone." })).warnings).toEqual([]);
  const { created, warnings } = await memory.add({ title: "We use pnpm", body: "CI checks the lockfiles." });
  expect(created).toBe(true);
  expect(warnings[0]).toMatch(/0001 "Use pnpm".*--supersedes 0001$/);
  project.ok(...warnings[0].split("engram ")[1].split(" "));
  expect((await memory.show({ id: "0001" })).state).toBe("superseded");
});

const items = (count) => Array.from({ length: count }, (_, number) => `t${number}`);

test("an entry may reach the limits", async () => {
  const input = { title: "😀".repeat(300), tags: items(100), body: "word ".repeat(209_000).trim() };
  expect((await memoryWith().memory.add(input)).entry).toMatchObject(input);
});

test.each([
  [{ title: "x".repeat(301) }, "refused", /300 characters/],
  [{ title: "word ".repeat(200_000) }, "refused", /64 KiB|300 characters/],
  [{ tags: items(101) }, "refused", /100 items/],
  [{ body: "é".repeat(2 ** 19) }, "refused", /1 MiB/],
  [{ body: "a\0b" }, "refused", /not text/],
  [{ body: "a\ud800b" }, "refused", /not text/],
  [{ title: undefined, body: " \n" }, "usage", /nothing to record/],
  [{ expires: "03/04/2027" }, "usage", /ambiguous/],
  [{ importance: 6 }, "usage", /at most 5/],
  [{ colour: "red" }, "usage", /no input named colour/],
  [{ related: ["nowhere"] }, "not_found", /nowhere/],
])("bad input is refused, not cut (%#)", async (input, code, cause) => {
  const { memory } = memoryWith();
  expect(await refusal(memory.add({ title: "A", ...input }), code)).toMatch(cause);
  expect((await memory.list()).total).toBe(0);
});
