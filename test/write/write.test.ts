import { chmodSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { requireEntryFile } from "../../src/store/entry-file.ts";
import { storeOf } from "../../src/store/stores.ts";
import { writeChanges } from "../../src/write/write.ts";
import { entryText, finished } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { memoryWith, refusal } from "../support/memory.ts";
import { canMount, isWindows, shell } from "../support/system.ts";

async function inParallel(project, commands) {
  const results = await Promise.all(commands.map((args) => finished(project.start(...args))));
  expect(results.filter(({ status }) => status !== 0)).toEqual([]);
  return new Set(results.map(({ stdout }) => stdout));
}

test("50 parallel adds give 50 entries", async () => {
  const { project, memory } = memoryWith();
  const adds = Array.from({ length: 50 }, (_, number) => ["add", `Note ${number}`]);
  expect((await inParallel(project, adds)).size).toBe(50);
  expect(new Set((await memory.list()).results.map(({ title }) => title)).size).toBe(50);
});

test("parallel adds of the same note give one entry", async () => {
  const { project } = memoryWith();
  expect((await inParallel(project, Array(5).fill(["add", "The same"]))).size).toBe(1);
  expect(readdirSync(project.entries)).toHaveLength(1);
});

test("parallel edits to one entry all land", async () => {
  const { project, memory } = memoryWith([{ body: "zero" }]);
  const flags = [
    "--title=New",
    "--tags=a",
    "--pinned",
    "--type=fact",
    "--importance=3",
    "--append one",
    "--append two",
  ];
  await inParallel(
    project,
    flags.map((flag) => ["edit", "0001", ...flag.split(" ")]),
  );
  const { entry } = await memory.show({ id: "0001" });
  expect(entry).toMatchObject({ title: "New", tags: ["a"], pinned: true, type: "fact", importance: 3 });
  expect(entry.body.split("\n\n").sort()).toEqual(["one", "two", "zero"]);
  expect(readdirSync(project.entries)).toEqual(["0001-new.md"]);
});

test("opposite moves do not wait for each other", async () => {
  const { memory } = memoryWith([{}]);
  const { entry } = await memory.add({ title: "Mine", scope: "personal" });
  const moved = await Promise.all([memory.move({ id: "0001" }), memory.move({ id: entry.id })]);
  expect(moved.map(({ entry }) => entry.scope)).toEqual(["personal", "project"]);
});

/** Makes the process kill itself at its nth change to the disk, halfway through if that is a write. */
const KILLER = `const fs = require("node:fs");
let left = Number(process.env.KILL_AT);
for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (--left > 0) return real(...args);
    if (name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length >> 1), args[2]);
    process.kill(process.pid, "SIGKILL");
  };
}`;

test.each([
  ["a retitle", ["edit", "0001", "--title", "New"], [["Old"], ["New"]]],
  ["a supersession", ["add", "--title", "New", "--supersedes", "0001", "Whole body."], [["Old"], ["New"]]],
  ["a move", ["move", "0001"], [["Old"], ["Old", "Old"]]],
])("kill -9 at every step of %s leaves whole entries and a working store", async (_, args, outcomes) => {
  let step = 1;
  for (; ; step++) {
    const { project, memory } = memoryWith([{ title: "Old", body: "Whole body." }]);
    writeFiles(project.root, { "killer.cjs": KILLER });
    const { status, stderr } = project.run(...args, { env: { NODE_OPTIONS: "-r ./killer.cjs", KILL_AT: step } });
    if (status === 0) break;
    expect(stderr).toBe("");
    const { results, warnings } = await memory.list({ scope: "all", full: true });
    expect(warnings).toBeUndefined();
    expect(outcomes).toContainEqual(results.map(({ title }) => title));
    for (const { body } of results) expect(body).toBe("Whole body.");
    expect(readdirSync(project.entries).filter((name) => !name.endsWith(".md"))).toEqual([]);
    expect((await memory.add({ title: "Next" })).created).toBe(true);
  }
  expect(step).toBeGreaterThan(5);
});

test.skipIf(!canMount())("a full disk fails writes cleanly, and reads go on", () => {
  const { project } = memoryWith([{ title: "Lighthouse" }]);
  const script = `mkdir ../disk && mount -t tmpfs -o size=256k tmpfs ../disk && cp -r .engram ../disk && cd ../disk || exit
    engram edit 0001 --pinned; cp -r .engram/engrams "$HOME/before"; cat /dev/zero > filler
    engram edit 0001 "New body"; echo "edit $?"; engram add --supersedes 0001 New; echo "add $?"
    engram search lighthouse; diff -r .engram/engrams "$HOME/before" && echo unchanged
    rm filler; engram add Later; echo "later $?"`;
  const { stdout, stderr } = shell(project, script, { mounts: true });
  expect(stdout).toMatch(/edit 1\nadd 1\n0001 {2}Lighthouse.*\nunchanged\n\w{26}\nlater 0\n$/);
  expect(stderr.match(/The disk is full/g)).toHaveLength(2);
});

test.skipIf(isWindows)("a write past the file size limit changes nothing", () => {
  const { project } = memoryWith([{ body: "word ".repeat(5000) }]);
  const before = project.files();
  const { stdout, stderr } = shell(project, "ulimit -f 8; engram add --supersedes 0001 New || engram search word");
  expect(stderr).toContain("every entry is still whole");
  expect(stdout).toContain("0001");
  expect(project.files()).toEqual(before);
  expect(readdirSync(join(project.root, ".engram/cache"))).toEqual([".gitignore"]);
});

test("a file that another program saves during a write keeps that program's text", async () => {
  const { project } = memoryWith([{}]);
  const workspace = await project.workspace();
  const store = storeOf(workspace, "project");
  const theirs = { "0001-entry.md": entryText({ title: "Theirs" }) };
  const writing = writeChanges(workspace, [store], () => {
    const before = requireEntryFile(store, "0001-entry.md");
    project.write(theirs);
    return { changes: [{ action: "edit", store, before, text: entryText({ title: "Ours" }) }] };
  });
  expect(await refusal(writing)).toContain("changed by another program");
  expect(project.files()).toEqual(theirs);
});

test.skipIf(isWindows)("an edit keeps the file's mode", async () => {
  const { project, memory } = memoryWith([{}]);
  chmodSync(join(project.entries, "0001-entry.md"), 0o600);
  const { entry } = await memory.edit({ id: "0001", title: "New" });
  expect(statSync(entry.path).mode & 0o777).toBe(0o600);
});
