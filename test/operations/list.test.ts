import { expect, test } from "vitest";
import { dayOf, idsOf, memoryWith } from "../support/memory.ts";

const ENTRIES = [
  { updated: dayOf(2), type: "decision", tags: ["CI", "node"], body: "Text." },
  { updated: dayOf(3), tags: ["ci"], pinned: true },
  { updated: dayOf(1), tags: ["ci-cd"] },
];

test.each([
  [{}, ["0002", "0001", "0003"]],
  [{ type: "decision" }, ["0001"]],
  [{ tags: ["ci"] }, ["0002", "0001"]],
  [{ tags: ["ci", "Node"] }, ["0001"]],
  [{ tags: ["#node"] }, ["0001"]],
  [{ tags: ["none"] }, []],
  [{ pinned: true }, ["0002"]],
  [{ limit: 1, offset: 1 }, ["0001"]],
  [{ scope: "personal" }, []],
])("list %j gives %j", async (input, ids) => {
  expect(idsOf(await memoryWith(ENTRIES).memory.list(input))).toEqual(ids);
});

test("bodies come only when asked for", async () => {
  const { memory } = memoryWith(ENTRIES);
  expect((await memory.list()).results[1]).not.toHaveProperty("body");
  expect((await memory.list({ full: true })).results[1].body).toBe("Text.");
});
