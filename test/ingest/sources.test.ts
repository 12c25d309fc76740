import { symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { discover } from "../../src/ingest/discover.ts";
import { expandArguments } from "../../src/ingest/expand.ts";
import { readSource } from "../../src/ingest/read-source.ts";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";

function repository(files) {
  const root = temporaryFolder(files);
  git(root, "init");
  return root;
}
const namesOf = ({ sources }) => sources.map(({ name }) => name);

test("a walk leaves out what is ignored, protected, linked or engram's", async () => {
  const root = repository({
    ".gitignore": "out/\n",
    "out/a.md": "",
    "docs/é b.md": "",
    "docs/keys.txt": "",
    ".engram/README.md": "",
  });
  symlinkSync(temporaryFolder({ "a.md": "" }), join(root, "link"), "junction");
  const around = { cwd: root, root, skip: (path) => path.endsWith("keys.txt") };
  const walk = await expandArguments([".", "docs/é b.md"], around);
  expect(namesOf(walk)).toEqual(["docs/é b.md"]);
  expect(walk.skipped.map(({ source }) => source).sort()).toEqual([".gitignore", "docs/keys.txt", "link"]);

  const named = await expandArguments(["gone.md", "docs/keys.txt", "link", "ftp://me:pw@localhost/a", "out"], around);
  expect(namesOf(named)).toEqual(["out/a.md"]);
  expect(named.failed.map(({ source, error }) => `${source} ${error.code}`)).toEqual([
    "gone.md not_found",
    "docs/keys.txt refused",
    "link refused",
    "ftp://… refused",
  ]);
});

test("files outside the project get distinct names without their path", async () => {
  const root = temporaryFolder();
  const outside = temporaryFolder({ "a/note.md": "A.", "b/note.md": "B.", "templates/day.md": "C.", "x.json": "{}" });
  const { sources } = await expandArguments([outside], { cwd: root, root });
  for (const { name } of sources) expect(name).toMatch(/^external:[\da-f]{8}\/\w+\.\w+$/);
  const readings = await Promise.all(sources.map((source) => readSource(source)));
  expect(readings.map(({ skipped }) => skipped)).toEqual([
    undefined,
    undefined,
    "it is a template",
    "it is in no format that engram reads",
  ]);
});

test("discovery finds instructions, decision folders and Claude Code's memory", async () => {
  vi.stubEnv("CLAUDE_CONFIG_DIR", "");
  const files = [
    "AGENTS.md",
    ".cursor/rules/a.mdc",
    "docs/adr/0001-a.md",
    "docs/adr/0002-b.md",
    "README.md",
    "test/fixtures/CLAUDE.md",
    "CLAUDE.local.md",
  ];
  const root = repository({ ...Object.fromEntries(files.map((file) => [file, ""])), ".gitignore": "*.local.md" });
  const memory = join(homedir(), ".claude/projects", root.replace(/[^a-z\d]/gi, "-"), "memory");
  writeFiles(memory, { "a.md": "" });
  expect(await discover(root)).toEqual([
    { kind: "instructions", path: join(root, ".cursor/rules/a.mdc"), files: 1 },
    { kind: "instructions", path: join(root, "AGENTS.md"), files: 1 },
    { kind: "decisions", path: join(root, "docs/adr"), files: 2 },
    { kind: "claude-memory", path: memory, files: 1 },
  ]);
});
