import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fromJSONSchema } from "zod";
import { newProject } from "../support/engram.ts";
import { dayOf, idsOf, memoryWith } from "../support/memory.ts";

const words = (line) => line.split(" ");

test("add sets every field, and edit clears each again", () => {
  const { project } = memoryWith([{}, {}]);
  const flags = words(
    "-t Title --type Decision --tags a,b --tags c -s project --pinned --importance 4 --author Ann --status active " +
      "--supersedes 0001 --review-after 2027-06-01 --expires 90d --source-type file --source-ref docs/a.md " +
      "--aliases x,y --related 002 --applies-to src/*.{ts,tsx},docs --triggers one\\,two,three",
  );
  const { entry } = project.json("add", ...flags, "Body");
  const { id, created } = entry;
  const kept = { id, created, title: "Title", type: "decision", scope: "project", body: "Body", path: entry.path };
  expect(entry).toEqual({
    ...kept,
    updated: created,
    tags: ["a", "b", "c"],
    pinned: true,
    importance: 4,
    author: "Ann",
    status: "active",
    supersedes: "0001",
    reviewAfter: "2027-06-01T00:00:00.000Z",
    expires: new Date(Date.parse(created) + 90 * 86_400_000).toISOString(),
    sourceType: "file",
    sourceRef: "docs/a.md",
    aliases: ["x", "y"],
    related: ["0002"],
    appliesTo: ["src/*.{ts,tsx}", "docs"],
    triggers: ["one,two", "three"],
  });
  const clears = words(
    "tags importance author status supersedes review-after expires source-type source-ref aliases related applies-to triggers",
  ).map((name) => `--clear-${name}`);
  const cleared = project.json("edit", id.slice(-8), "--no-pinned", ...clears).entry;
  expect(cleared).toEqual({ ...kept, tags: [], updated: expect.any(String) });
});

test.each([
  [["- a bullet\n- another"], "- a bullet\n- another"],
  [["--no-verify is banned"], "--no-verify is banned"],
  [["--", "--help"], "--help"],
  [["--stdin", { input: "\ufeffOne\r\nTwo\r\n" }], "One\nTwo"],
  [["--stdin", { input: Buffer.from("\ufeffCafé\r\n", "utf16le") }], "Café"],
])("a body arrives as it was meant (%#)", (args, body) => {
  expect(memoryWith().project.json("add", ...args).entry.body).toBe(body);
});

test("a write prints its id alone, and says the rest on stderr", () => {
  const { project } = memoryWith([{ body: "One." }]);
  const { stdout, stderr } = project.run("add", "New");
  expect(stdout).toMatch(/^\w{26}\n$/);
  expect(stderr).toContain("Added to project memory");
  expect(project.run("add", "New")).toMatchObject({ stdout, stderr: expect.stringContaining("Already in") });
  expect(project.ok("edit", "0001", "--append", "--stdin", { input: "Two." })).toBe("0001\n");
  expect(project.ok("show", "0001")).toMatch(/^A note\nid +0001\n.*\n\nOne.\n\nTwo.\n$/s);
  expect(project.ok("rm", "-y", "0001")).toBe("0001\n");
  expect(Object.keys(project.files())).toHaveLength(1);
});

test("list, search and context pass their flags on", () => {
  const { project } = memoryWith([
    { type: "fact", tags: ["a"], pinned: true, body: "Use --no-verify.", updated: dayOf(2) },
    { status: "archived" },
    { appliesTo: ["src"] },
  ]);
  const ids = (line) => idsOf(project.json(...words(line)));
  expect(ids("list --type fact --tag a --pinned")).toEqual(["0001"]);
  expect(ids("list --status archived")).toEqual(["0002"]);
  expect(ids("list --all -n 1 --offset 2")).toEqual(["0002"]);
  expect(ids("search note --all --type note --limit 1 --offset 1")).toEqual(["0002"]);
  expect(ids("search a note --tag a")).toEqual(["0001"]);
  expect(ids("context -q verify --full --tokens 200 -n 1")).toEqual(["0001"]);
  expect(project.ok("search", "--no-verify")).toBe(
    "0001  A note  fact, 2026-01-02, pinned  #a\n    Use --no-verify.\n",
  );
  expect(project.ok("context", "--path", "src")).toContain("## For this path\n- [0003]");
  expect(project.ok("list", "--full")).toContain("Use --no-verify.");
});

test("text search shows ten results of each scope and says how many more there are", async () => {
  const { project, memory } = memoryWith(Array(12).fill({}));
  await memory.add({ title: "My note", scope: "personal" });
  const { stdout, stderr } = project.run("search", "note", "-s", "all");
  expect(stdout).toMatch(/^project memory:\n(?:00.*\n){10}personal memory:\n\w{8} {2}My note/);
  expect(stderr).toContain("2 more");
  expect(project.ok("search", "note", "--explain", "-n", "1")).toMatch(/total, by relevance\n.*bm25 title:note/);
  expect(project.run("search", "zzzzqqq")).toMatchObject({ status: 0, stdout: "", stderr: "No matches.\n" });
});

test("config gets, sets and unsets", () => {
  const { project } = memoryWith();
  expect(project.ok("config", "set", "tracked", "off")).toBe("tracked = off\n");
  expect(project.ok("config", "get", "tracked")).toBe("off\n");
  project.ok("config", "unset", "tracked");
  expect(project.ok("config")).toContain("tracked = on\n");
});

test("every JSON output, and the files written, validate against schemas/", () => {
  const { project } = memoryWith([{ guard: "npm", task: "open", anchors: [{ path: "a", hash: "1" }] }], {
    init: false,
  });
  const schema = (name) =>
    fromJSONSchema(JSON.parse(readFileSync(new URL(`../../schemas/${name}.json`, import.meta.url))));
  project.write({ "broken.md": "" });
  for (const line of [
    "init --untracked",
    "add -t New --supersedes 0001 --expires 1y",
    "edit 0001 --pinned",
    "show 0001",
    "list --all --full",
    "search note --all --explain",
    "context",
    "config",
    "where",
    "inject",
    "move 0001 --to personal",
    "remove 0001 -s personal --yes",
  ]) {
    const output = project.json(...words(line));
    const validator = schema(`${words(line)[0]}.output`);
    expect(validator.safeParse(output).error, line).toBeUndefined();
    expect(validator.safeParse({ schemaVersion: 1 }).success, line).toBe(false);
    if (output.entry) expect(schema("entry").safeParse(output.entry).error, line).toBeUndefined();
  }
  const config = JSON.parse(readFileSync(join(project.root, ".engram/config.json")));
  expect(schema("config.project").parse(config)).toMatchObject({ tracked: false });
});

test.each(["search x", "list", "status"])("%s says when a repository has no memory of its own", (line) => {
  const { run } = newProject({ init: false });
  expect(run(...words(line)).stderr).toContain("That is personal memory");
  expect(run(...words(`${line} -s personal`)).stderr).not.toContain("That is personal memory");
});

test.each(["check --fail-on expired,nope", "curate --only nope"])("%s is refused by the flag's name", (line) => {
  const { status, stderr } = newProject().run(...words(line));
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`${words(line)[1]} .* Allowed choices are`));
});

test("check says which flag made a warning fail it", () => {
  const { project } = memoryWith([{ expires: "2020-01-01" }]);
  expect(project.run("check", "--strict").stderr).toContain("1 warning, and --strict counts that as a failure.");
});

test("ui --export reports as JSON", () => {
  const { project } = memoryWith([{}, {}]);
  expect(project.json("ui", "--export", "a.html")).toMatchObject({ file: join(project.root, "a.html"), entries: 2 });
});
