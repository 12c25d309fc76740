import { join } from "node:path";
import { expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { memoryWith, NOW, refusal } from "../support/memory.ts";

test("the diff of an edit is the change plus `updated`", async () => {
  const { project, memory } = memoryWith([{ owner: { team: "x" }, body: "Text." }]);
  const before = project.files()["0001-entry.md"];
  await memory.edit({ id: "0001", type: "fact" });
  const after = before.replace('"note"', "fact").replace(/updated: .*/, `updated: ${NOW}`);
  expect(project.files()).toEqual({ "0001-entry.md": after });
});

test("an edit that changes nothing leaves the file alone", async () => {
  const { project, memory } = memoryWith([{ body: "Text." }]);
  const before = project.files();
  await memory.edit({ id: "0001", title: "A note", body: "Text.", pinned: false, clear: ["expires"] });
  expect(project.files()).toEqual(before);
});

test("a retitle renames the file within its folder, but never over another", async () => {
  const { project, memory } = memoryWith();
  project.write({ "old/0001-a.md": entryText({}), "old/0001-taken.md": entryText({ id: "0002" }) });
  const renamed = join(project.entries, "old", "0001-new.md");
  expect((await memory.edit({ id: "0001", title: "New" })).entry.path).toBe(renamed);
  expect((await memory.edit({ id: "0001", title: "Taken" })).entry.path).toBe(renamed);
  expect((await memory.list()).total).toBe(2);
});

test.each([
  ["One.", "One.\n\nTwo."],
  ["", "Two."],
])("append adds to a body of %j", async (body, expected) => {
  const { memory } = memoryWith([{ body }]);
  expect((await memory.edit({ id: "0001", body: "Two.", append: true })).entry.body).toBe(expected);
});

test.each([
  [{ body: "" }, "refused"],
  [{ body: " \r\n", title: "New" }, "refused"],
  [{ append: true }, "refused"],
  [{ title: " " }, "usage"],
  [{ expires: "90d", clear: ["expires"] }, "usage"],
  [{}, "usage"],
])("%j is refused and wipes nothing", async (input, code) => {
  const { project, memory } = memoryWith([{ body: "Text." }]);
  const before = project.files();
  await refusal(memory.edit({ id: "0001", ...input }), code);
  expect(project.files()).toEqual(before);
});

test("a field that is past a limit does not stop edits to the others", async () => {
  const { memory } = memoryWith([{ title: "x".repeat(400) }]);
  expect((await memory.edit({ id: "0001", pinned: true })).entry.pinned).toBe(true);
});

test("a write never wanders into the other scope, but says that the entry is there", async () => {
  const { memory } = memoryWith();
  const { id } = (await memory.add({ title: "Mine", scope: "personal" })).entry;
  expect(await refusal(memory.edit({ id, pinned: true }), "not_found")).toContain("--scope personal");
  expect(await refusal(memory.remove({ id }), "not_found")).toContain("--scope personal");
  expect((await memory.show({ id })).entry.title).toBe("Mine");
});

test("a rewrite cannot change the id", async () => {
  const { memory } = memoryWith([{}]);
  const { text: base } = await memory.sourceOf({ id: "0001" });
  expect(await refusal(memory.rewrite({ id: "0001", base, text: base.replace("0001", "0002") }))).toContain(
    "id cannot",
  );
});
