import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../support/folders.ts";
import { idsOf, memoryWith, operationsOn, refusal } from "../support/memory.ts";
import { canMount, isWindows, shell } from "../support/system.ts";

function commit(root) {
  git(root, "add", ".");
  git(root, "commit", "-qm", "Commit");
}

test("it works from a subfolder and through -C, in a path with spaces", () => {
  const { project } = memoryWith([], { name: "my prøject (1)" });
  const cwd = join(project.root, "a b", "c");
  mkdirSync(cwd, { recursive: true });
  const id = project.add("A note", { cwd });
  expect(idsOf(project.json("-C", "my prøject (1)", "-C", "a b", "list", { cwd: project.base }))).toEqual([id]);
  expect(project.json("where", "-C", cwd, { cwd: project.base }).root).toBe(project.root);
});

test("init creates the store at the git root", async () => {
  const { project } = memoryWith([], { init: false });
  writeFiles(project.root, { "src/a.ts": "" });
  expect((await operationsOn(project, { cwd: join(project.root, "src") }).init()).root).toBe(project.root);
});

test.each([
  ["its own tracked store", true],
  ["the main checkout's untracked store", false],
])("a linked worktree uses %s", async (_, tracked) => {
  const { project, memory } = memoryWith([{}]);
  await memory.init({ tracked });
  commit(project.root);
  const cwd = join(project.base, "linked");
  git(project.root, "worktree", "add", "-q", cwd);
  const linked = operationsOn(project, { cwd });
  await linked.add({ title: "From the worktree" });
  expect((await linked.list()).total).toBe(2);
  expect((await memory.list()).total).toBe(tracked ? 1 : 2);
});

test("a submodule never uses the store of the repository around it", async () => {
  const { project, memory } = memoryWith([{}]);
  const library = memoryWith([], { init: false }).project.root;
  writeFiles(library, { "a.txt": "" });
  commit(library);
  git(project.root, "submodule", "add", "-q", library, "library");
  const inside = operationsOn(project, { cwd: join(project.root, "library") });
  await refusal(inside.add({ title: "A" }));
  await inside.init();
  expect((await inside.add({ title: "A" })).entry.path).toContain(join("library", ".engram"));
  expect(idsOf(await memory.list())).toEqual(["0001"]);
});

test("a team note never lands in personal memory by accident", async () => {
  const { project, memory } = memoryWith([], { init: false });
  const outside = { cwd: project.userHome };
  expect(await refusal(memory.add({ title: "A" }))).toMatch(/engram init.*--scope personal/);
  await refusal(operationsOn(project, { ...outside, agent: true }).add({ title: "A" }));
  expect(existsSync(project.home)).toBe(false);
  expect((await memory.add({ title: "A", scope: "personal" })).entry.scope).toBe("personal");
  expect((await operationsOn(project, outside).add({ title: "B" })).entry.scope).toBe("personal");
});

test("the personal folder is private, hidden from git, and never a project", async () => {
  const { project } = memoryWith();
  git(project.userHome, "init", "-q");
  const atHome = operationsOn(project, { cwd: project.userHome });
  await atHome.setConfig({ key: "author", value: "Ann" });
  await atHome.add({ title: "A", scope: "personal" });
  expect(git(project.userHome, "status", "--porcelain")).toBe("");
  if (!isWindows) expect(statSync(project.home).mode & 0o777).toBe(0o700);
  expect((await atHome.where()).project).toBeNull();
  await refusal(atHome.init());
});

test("ENGRAM_HOME moves the personal folder", () => {
  const { project } = memoryWith();
  const ENGRAM_HOME = join(project.base, "moved");
  project.add("-s", "personal", "A note", { env: { ENGRAM_HOME } });
  expect(readdirSync(join(ENGRAM_HOME, "engrams"))).toHaveLength(1);
  expect(existsSync(project.home)).toBe(false);
});

test("reads leave git status clean, and a write adds only its own file", async () => {
  const { project, memory } = memoryWith([{}]);
  commit(project.root);
  await Promise.all([memory.search({ query: "note" }), memory.context(), memory.list(), memory.show({ id: "0001" })]);
  expect(git(project.root, "status", "--porcelain")).toBe("");
  const { entry } = await memory.add({ title: "New" });
  expect(git(project.root, "status", "--porcelain")).toBe(`?? .engram/engrams/${entry.id}-new.md\n`);
});

const readOnly = (folder) =>
  `mount --bind "${folder}" "${folder}" && mount -o remount,bind,ro "${folder}" && cd "$PWD"`;

test.skipIf(!canMount()).each(["no", "a stale"])("a read-only checkout with %s cache can be read", async (cache) => {
  const { project, memory } = memoryWith([{ title: "Lighthouse" }, {}]);
  if (cache !== "no") await memory.edit({ id: "0001", body: "Changed." });
  const before = project.files();
  const script = `${readOnly("$PWD")} && engram search lighthouse && engram add "A new note"`;
  const { status, stdout, stderr } = shell(project, script, { mounts: true });
  expect(stdout).toContain("Lighthouse");
  expect(stderr).toContain("read-only for you");
  expect(status).toBe(1);
  expect(project.files()).toEqual(before);
});

test.skipIf(!canMount())("project reads and writes need no writable home", () => {
  const { project } = memoryWith();
  const script = `${readOnly("$HOME")} && engram add Lighthouse && engram context --scope all`;
  expect(shell(project, script, { mounts: true }).stdout).toContain("Lighthouse");
});
