import { expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { memoryWith, refusal } from "../support/memory.ts";

const IDS = ["0001", "00012", "abc777", "777xyz", "01jb3x1q2v7k9m4t8z0c2d5e6h", "01jb3x1q2v7k9m4t8y0c2d5e6h"];
const store = () => memoryWith(IDS.map((id) => ({ id })));

test.each([
  ["0001", "0001"],
  ["ABC", "abc777"],
  ["777", "777xyz"],
  ["xyz", "777xyz"],
])("%s names %s: an exact id, else a prefix, else a suffix", async (id, found) => {
  expect((await store().memory.show({ id })).entry.id).toBe(found);
});

test("an id that names several entries, or none, changes nothing", async () => {
  const { project, memory } = store();
  project.write({ "copy.md": entryText({ id: "abc777" }) });
  expect(await refusal(memory.remove({ id: "01jb" }), "ambiguous")).toContain("Type more");
  expect(await refusal(memory.remove({ id: "abc777" }), "ambiguous")).toContain("dedupe");
  await refusal(memory.remove({ id: "../config" }), "not_found");
  await refusal(memory.remove({ id: "" }), "usage");
  expect((await memory.list()).total).toBe(IDS.length + 1);
});

test("a short id is as long as it takes to name its entry", async () => {
  const { memory } = store();
  const { results } = await memory.list({ preview: true });
  expect(results.map(({ shortId }) => shortId)).toContain("z0c2d5e6h");
  for (const { id, shortId } of results) expect((await memory.show({ id: shortId })).entry.id).toBe(id);
});
