import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../support/folders.ts";
import { memoryWith, refusal } from "../support/memory.ts";

function configured(content) {
  const { project, memory } = memoryWith();
  writeFiles(project.root, { ".engram/config.json": content });
  return { project, memory, text: () => readFileSync(join(project.root, ".engram/config.json"), "utf8") };
}

test.each([
  ["a byte-order mark and CRLF", '\ufeff{\r\n"defaultType": "fact"\r\n}\r\n'],
  ["UTF-16", Buffer.from('\ufeff{"defaultType": "fact"}', "utf16le")],
  ["comments and a trailing comma", '{ // ours\n"defaultType": "fact", }'],
  ["other spellings", '{"default_type": " Fact"}'],
])("a config with %s reads as the clean one", async (_, content) => {
  expect((await configured(content).memory.getConfig()).settings.defaultType).toBe("fact");
});

test.each([
  ["broken JSON", '{\n"tracked": tru\n}', /config.json:2: invalid JSON/],
  ["a list", "[]", /must be a JSON object/],
  ["a wrong value", '{"defaultType": "idea"}', /defaultType must be one of/],
  ["a contradiction", '{"defaultType": "fact", "defaultType": "note"}', /given twice/],
  ["a newer version", '{"version": 99}', /Upgrade engram/],
  ["deep nesting", "[".repeat(100_000), /nested too deeply/],
  ["deep nesting between short lists", `{"x":${"[[],".repeat(100_000)}`, /nested too deeply/],
])("a config with %s is reported and left as it is", async (_, content, cause) => {
  const { memory, text } = configured(content);
  expect(await refusal(memory.setConfig({ key: "tracked", value: "on" }), "unreadable")).toMatch(cause);
  expect(text()).toBe(content);
});

test("setting a key repairs its own wrong value", async () => {
  const { memory } = configured('{"defaultType": "idea"}');
  expect((await memory.setConfig({ key: "defaultType", value: "fact" })).settings.defaultType).toBe("fact");
});

test("setting a key keeps another tool's keys, comments and line ends", async () => {
  const before = '{\r\n  // theirs\r\n  "project_name": "x",\r\n  "version": 1,\r\n  "defaultType": "note"\r\n}\r\n';
  const { memory, text } = configured(before);
  await memory.setConfig({ key: "defaultType", value: "fact" });
  expect(text()).toBe(before.replace("note", "fact"));
});

test("a repository cannot choose the editor or the author", async () => {
  const { memory } = configured('{"editor": "theirs", "author": "them"}');
  expect((await memory.getConfig()).settings).toMatchObject({ editor: null, author: null });
  await refusal(memory.setConfig({ key: "editor", value: "vi", scope: "project" }), "usage");
});

test("the project's value wins over the personal one until it is unset", async () => {
  const { memory } = configured("{}");
  await memory.setConfig({ key: "defaultType", value: "fact" });
  await memory.setConfig({ key: "defaultType", value: "issue", scope: "personal" });
  await memory.setConfig({ key: "author", value: "Ann" });
  expect((await memory.add({ title: "A" })).entry).toMatchObject({ type: "fact", author: "Ann" });
  expect((await memory.setConfig({ key: "defaultType", value: null })).settings).toEqual({ defaultType: "issue" });
});

test.each([
  ['{\n  "version": 1, // keep me\n  "defaultType": "fact"\n}\n', null, '{\n  "version": 1 // keep me\n}\n'],
  ['{\n  "defaultType": "fact", // its own\n  "version": 1\n}\n', null, '{\n  "version": 1\n}\n'],
  ['{\n\t"version": 1 // keep me\n}', "fact", '{\n\t"version": 1, // keep me\n\t"defaultType": "fact"\n}'],
  ["// keep me", "fact", '// keep me\n{\n  "version": 1,\n  "defaultType": "fact"\n}\n'],
])("in %j, setting a key to %j leaves each comment with its own line", async (before, value, after) => {
  const { memory, text } = configured(before);
  await memory.setConfig({ key: "defaultType", value });
  expect(text()).toBe(after);
});
