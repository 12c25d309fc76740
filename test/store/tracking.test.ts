import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../support/folders.ts";
import { memoryWith } from "../support/memory.ts";

function repositoryWith(files) {
  const { project, memory } = memoryWith([], { init: false });
  writeFiles(project.root, files);
  const read = (path = ".gitignore") => readFileSync(join(project.root, path), "latin1");
  return { root: project.root, memory, read, status: () => git(project.root, "status", "--porcelain", "-uall") };
}

test("init shows git a config and a README that explains the format, and no cache", async () => {
  const { memory, read, status } = repositoryWith({});
  expect(await memory.init()).toMatchObject({ created: true, tracked: true, warnings: [] });
  expect(status()).toBe("?? .engram/README.md\n?? .engram/config.json\n");
  const example = /```markdown\n(.*?)```/s.exec(read(".engram/README.md"))[1];
  const { project, memory: other } = memoryWith();
  project.write({ "example.md": example });
  expect((await other.list()).total).toBe(1);
});

test("a second init keeps the choice, the README and another tool's files", async () => {
  const theirs = { ".engram/README.md": "Ours", ".engram/engram.db": "db", ".engram/manifest.json": "{}" };
  const { memory, read } = repositoryWith(theirs);
  await memory.init({ tracked: false });
  expect(await memory.init()).toMatchObject({ created: false, tracked: false });
  for (const [path, text] of Object.entries(theirs)) expect(read(path)).toBe(text);
  expect(read()).toBe(".engram/\n");
});

test.each([
  ["dist\n", "dist\n.engram/\n", "dist\n"],
  ["dist", "dist\n.engram/\n", "dist\n"],
  ["# caf\xe9\r\n", "# caf\xe9\r\n.engram/\r\n", "# caf\xe9\r\n"],
  ["\xef\xbb\xbf/.engram\nb\n", "\xef\xbb\xbf/.engram\nb\n", "\xef\xbb\xbfb\n"],
  [".engram-x\n# .engram/\n", ".engram-x\n# .engram/\n.engram/\n", ".engram-x\n# .engram/\n"],
])("a .gitignore of %j follows the setting", async (before, untracked, tracked) => {
  const { memory, read, status } = repositoryWith({ ".gitignore": Buffer.from(before, "latin1") });
  expect((await memory.init({ tracked: false })).warnings).toEqual([]);
  expect(read()).toBe(untracked);
  expect(status()).toBe("?? .gitignore\n");
  expect((await memory.setConfig({ key: "tracked", value: "on" })).warnings).toEqual([]);
  expect(read()).toBe(tracked);
  expect(status()).toContain(".engram/config.json");
});

test("a .gitignore that held only the rule goes with it", async () => {
  const { root, memory } = repositoryWith({});
  await memory.init({ tracked: false });
  await memory.init({ tracked: true });
  expect(existsSync(join(root, ".gitignore"))).toBe(false);
});

test("init lifts no ignore rule unless asked to", async () => {
  const { memory, status } = repositoryWith({ ".gitignore": ".engram/\n", ".engram/engram.db": "private" });
  expect((await memory.init()).tracked).toBe(false);
  expect(status()).toBe("?? .gitignore\n");
});

test("a rule that hides a store once shared outranks the stored choice", async () => {
  const { root, memory, status } = repositoryWith({});
  await memory.init();
  writeFiles(root, { ".gitignore": ".engram/\n" });
  expect(await memory.init()).toMatchObject({ tracked: false, warnings: [] });
  expect(status()).toBe("?? .gitignore\n");
});

test("it says when another rule ignores the folder", async () => {
  const { memory } = repositoryWith({ ".gitignore": "dist\n.*\n" });
  expect((await memory.init({ tracked: true })).warnings).toEqual([expect.stringContaining('".*" in .gitignore:2')]);
});

test("it says when git already tracks the folder", async () => {
  const { root, memory } = repositoryWith({});
  await memory.init();
  git(root, "add", ".");
  expect((await memory.setConfig({ key: "tracked", value: "off" })).warnings[0]).toContain("git rm -r --cached");
});
