import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { memoryWith, refusal } from "../support/memory.ts";

test("a move keeps the id, the body and unknown keys, both ways", async () => {
  const { project, memory } = memoryWith([{ owner: "platform", body: "Text." }]);
  const { entry } = await memory.move({ id: "0001" });
  expect(entry).toMatchObject({ id: "0001", scope: "personal", body: "Text." });
  expect(readFileSync(entry.path, "utf8")).toMatch(/scope: personal\n.*owner: "platform"/s);
  expect(project.files()).toEqual({});
  await memory.move({ id: "0001", to: "project" });
  expect((await memory.list({ scope: "all" })).results).toMatchObject([{ id: "0001", scope: "project" }]);
});

test("a superseded entry does not come back to life by moving", async () => {
  const { memory } = memoryWith([{}, { supersedes: "0001" }]);
  await memory.move({ id: "0001" });
  expect((await memory.show({ id: "0001" })).state).toBe("superseded");
});

test("a move that was interrupted is finished by running it again", async () => {
  const { project, memory } = memoryWith([{}]);
  writeFiles(project.home, { "engrams/0001-a.md": entryText({ scope: "personal" }) });
  await memory.move({ id: "0001", to: "personal" });
  expect((await memory.list({ scope: "all" })).results).toMatchObject([{ scope: "personal" }]);
});

test("another entry with the same id is never replaced", async () => {
  const { project, memory } = memoryWith([{}]);
  writeFiles(project.home, { "engrams/0001-a.md": entryText({ title: "Mine" }) });
  expect(await refusal(memory.move({ id: "0001" }), "ambiguous")).toContain("--scope");
  await refusal(memory.move({ id: "0001", to: "personal" }));
  expect((await memory.list({ scope: "all" })).total).toBe(2);
});
