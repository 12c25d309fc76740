import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { temporaryFolder } from "../support/folders.ts";
import { idsOf, memoryWith, refusal } from "../support/memory.ts";
import { isWindows } from "../support/system.ts";

const CLEAN = `---
id: "0001"
title: Café policy
type: decision
tags: [a, b]
scope: project
created: 2025-01-15T00:00:00.000Z
updated: 2025-01-15T00:00:00.000Z
pinned: true
---
First line.
Second line.
`;

const ENCODINGS = {
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

async function entryIn(name, content) {
  const { project, memory } = memoryWith();
  project.write({ [name]: content });
  const { path: _, ...entry } = (await memory.show({ id: "0001" })).entry;
  return entry;
}

test.each([
  ...Object.entries(ENCODINGS).map(([what, encode]) => [what, encode(CLEAN), "0001-a.md"]),
  ...[
    ["[a, b]", "a, b"],
    ["[a, b]", "\n- a\n- b"],
    ["decision", "Decision"],
    ['"0001"', "0001"],
    ["T00:00:00.000Z", ""],
    ["pinned: true", "Pinned: yes"],
    ["scope: project", "scope: personal"],
    ["---\n", "\n--- \n"],
  ].map(([clean, typed]) => [`${JSON.stringify(typed)} for ${clean.trim()}`, CLEAN.replace(clean, typed), "0001-a.md"]),
  ["a .MD ending", CLEAN, "0001-A.MD"],
  ["a subfolder", CLEAN, "old/2025/any name.md"],
])("a file with %s reads as the clean one", async (_, content, name) => {
  expect(await entryIn(name, content)).toEqual(await entryIn("0001-a.md", CLEAN));
});

test("a missing tags field is an empty list", async () => {
  expect((await entryIn("a.md", CLEAN.replace("tags: [a, b]\n", ""))).tags).toEqual([]);
});

test.each(Object.entries(ENCODINGS))("an edit keeps %s", async (_, encode) => {
  const { project, memory } = memoryWith();
  project.write({ "0001-a.md": encode(CLEAN) });
  const { entry } = await memory.edit({ id: "0001", type: "fact", body: "More.", append: true });
  const expected = `${CLEAN.replace("decision", "fact").replace("updated: 2025-01-15", "updated: 2027-01-01")}\nMore.\n`;
  expect(readFileSync(entry.path)).toEqual(encode(expected));
});

const withLine = (line) => CLEAN.replace("pinned: true", line);
const aliasBomb = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]`).join("\n");

test.each([
  ["an ambiguous date", withLine("expires: 03/04/2025"), /:9: expires is ambiguous/],
  ["Latin-1 bytes", Buffer.from(CLEAN, "latin1"), /:3: its bytes are not valid UTF-8/],
  ["an unknown type", CLEAN.replace("decision", "idea"), /:4: type must be one of/],
  ["a repeated key", withLine("title: Again"), /:9: title is given twice/],
  ["an unquoted colon", CLEAN.replace("Café", "Note: a"), /:3: invalid YAML/],
  ["no title", CLEAN.replace(/title.*\n/, ""), /title is missing/],
  ["no frontmatter", "Just text\n", /no frontmatter/],
  ["no bytes", "", /no frontmatter/],
  ["an open header", "---\nid: 1\n", /never closed/],
  ["conflict markers", `${CLEAN}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n`, /:13: .*conflict markers/],
  ["over 1 MiB", CLEAN + "x".repeat(2 ** 20), /larger than 1 MiB/],
  ["an alias bomb", withLine(`l0: &l0 [x]\n${aliasBomb}\naliases: *l30`), /aliases is nested too deeply/],
  ["a circular alias", withLine("aliases: &a [*a]"), /aliases is nested too deeply/],
  ["deep brackets", withLine(`x: ${"[".repeat(20_000)}`), /too deeply/],
  ["deep lists", withLine(`x: ${"[a,".repeat(15_000)}${"]".repeat(15_000)}`), /too deeply|invalid YAML/],
  ["deep maps", withLine(`x: ${"{a: ".repeat(12_000)}${"}".repeat(12_000)}`), /too deeply|invalid YAML/],
  ["deep keys", withLine(`x:\n ${"a: ".repeat(20_000)}`), /too deeply|invalid YAML/],
  ["deep dashes", withLine(`x:\n${"-  ".repeat(20_000)}a\ny: b`), /too deeply|invalid YAML/],
])("a file with %s is reported, never rewritten, and hides no other", async (_, content, cause) => {
  const { project, memory } = memoryWith([{ id: "0002" }]);
  project.write({ "0001-bad.md": content });
  const page = await memory.list();
  expect(idsOf(page)).toEqual(["0002"]);
  expect(page.warnings[0]).toContain("0001-bad.md");
  expect(page.warnings[0]).toMatch(cause);
  expect(await refusal(memory.edit({ id: "0001", pinned: true }), "unreadable")).toMatch(cause);
  expect(readFileSync(join(project.entries, "0001-bad.md")).equals(Buffer.from(content))).toBe(true);
});

test("conflict markers inside a code fence are text", async () => {
  const entry = await entryIn("a.md", `${CLEAN}~~~\n<<<<<<< HEAD\n=======\n>>>>>>> other\n~~~\n`);
  expect(entry.body).toContain("<<<<<<< HEAD");
});

test.each(["js", "javascript", " js", "\njs"])("a header of ---%j runs nothing", (language) => {
  const { project } = memoryWith();
  project.write({ "a.md": `---${language}\n{ title: require("fs").writeFileSync("ran", "") }\n---\n` });
  expect(project.run("list").stderr).toContain("a.md");
  expect(existsSync(join(project.root, "ran"))).toBe(false);
});

describe.skipIf(isWindows)("links and special files", () => {
  const elsewhere = () => temporaryFolder({ "0009-a.md": entryText({ id: "0009" }), "config.json": "{}" });

  test("a FIFO and links out of the store are reported and not read", () => {
    const { project } = memoryWith([{}]);
    execFileSync("mkfifo", [join(project.entries, "fifo.md")]);
    symlinkSync(join(elsewhere(), "0009-a.md"), join(project.entries, "file.md"));
    symlinkSync(elsewhere(), join(project.entries, "folder"));
    const page = project.json("list");
    expect(idsOf(page)).toEqual(["0001"]);
    expect(page.warnings[0]).toMatch(/3 unreadable files.*link or special file/);
  });

  test.each([".engram", ".engram/engrams", ".engram/cache"])(
    "nothing is written through a link at %s",
    async (path) => {
      const { project, memory } = memoryWith();
      const outside = elsewhere();
      rmSync(join(project.root, path), { recursive: true, force: true });
      symlinkSync(outside, join(project.root, path));
      expect(await refusal(memory.add({ title: "A" }))).toContain("symbolic link");
      expect(project.run("list").stdout).toBe("");
      expect(readdirSync(outside)).toEqual(["0009-a.md", "config.json"]);
    },
  );

  test("a linked cache folder is left alone by reads", async () => {
    const { project, memory } = memoryWith([{}]);
    const outside = join(project.base, "outside");
    mkdirSync(outside);
    symlinkSync(outside, join(project.root, ".engram/cache"));
    expect(idsOf(await memory.list())).toEqual(["0001"]);
    expect(readdirSync(outside)).toEqual([]);
  });

  test.each([".engram/config.json", ".gitignore"])("a linked %s is neither read nor written", async (path) => {
    const { project, memory } = memoryWith();
    const target = join(elsewhere(), "config.json");
    rmSync(join(project.root, path), { force: true });
    symlinkSync(target, join(project.root, path));
    await expect(memory.init({ tracked: false })).rejects.toThrow(/link/);
    expect(readFileSync(target, "utf8")).toBe("{}");
  });
});
