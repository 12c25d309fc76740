import { expect, test } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { git } from "../support/folders.ts";
import { idsOf, memoryWith, NOW, refusal } from "../support/memory.ts";

test("superseding adds one first line to the old entry, and nothing else", async () => {
  const { project, memory } = memoryWith([{}]);
  const before = project.files()["0001-entry.md"];
  const { entry } = await memory.add({ title: "New", supersedes: "001" });
  expect(entry.supersedes).toBe("0001");
  expect(project.files()["0001-entry.md"]).toBe(before.replace("---\n", "---\nstatus: superseded\n"));
  expect(idsOf(await memory.list())).toEqual([entry.id]);
});

test("unknown ids, cycles and other stores are refused, and nothing is written", async () => {
  const { project, memory } = memoryWith([{}, { supersedes: "0001" }, { supersedes: "0002" }]);
  const before = project.files();
  await refusal(memory.add({ title: "New", supersedes: "nowhere" }), "not_found");
  await refusal(memory.add({ title: "New", supersedes: "0003", scope: "personal" }), "not_found");
  expect(await refusal(memory.edit({ id: "0001", supersedes: "0001" }))).toContain("itself");
  expect(await refusal(memory.edit({ id: "0001", supersedes: "0003" }))).toContain("cycle");
  expect(project.files()).toEqual(before);
});

test("show gives lineage both ways, nearest first, and survives a cycle made by hand", async () => {
  const { memory } = memoryWith([undefined, "0001", "0002", "0003", "0006", "0005"].map((id) => ({ supersedes: id })));
  const { state, lineage } = await memory.show({ id: "0003" });
  expect(state).toBe("superseded");
  expect(lineage).toMatchObject({ supersedes: [{ id: "0002" }, { id: "0001" }], supersededBy: [{ id: "0004" }] });
  expect((await memory.show({ id: "0005" })).lineage.supersedes).toMatchObject([{ id: "0006" }]);
});

test("every read leaves inactive entries out unless asked", async () => {
  const { memory } = memoryWith([
    { status: "archived", pinned: true },
    { status: "superseded" },
    { expires: NOW },
    {},
    { supersedes: "0004", expires: "2027-01-01T00:00:00.001Z", reviewAfter: "2020-01-01" },
  ]);
  const query = "note";
  const reads = [memory.list(), memory.search({ query }), memory.context(), memory.context({ query })];
  for (const result of await Promise.all([...reads, memory.context({ full: true })])) {
    expect(idsOf(result)).toEqual(["0005"]);
  }
  expect((await memory.search({ query, all: true })).total).toBe(5);
  const states = (await memory.list({ all: true })).results.map(({ state }) => state);
  expect(states).toEqual([undefined, "superseded", "expired", "superseded", "archived"]);
  expect(idsOf(await memory.list({ status: "expired" }))).toEqual(["0003"]);
});

test("archiving forgets without deleting, and can be undone", async () => {
  const { memory } = memoryWith([{}]);
  await memory.edit({ id: "0001", status: "archived" });
  expect((await memory.list()).total).toBe(0);
  await memory.edit({ id: "0001", clear: ["status"] });
  expect((await memory.list()).total).toBe(1);
});

test("a fork, and a revival that cannot work, each name the successor", async () => {
  const { memory } = memoryWith([{ status: "superseded" }, { supersedes: "0001" }]);
  expect((await memory.edit({ id: "0001", status: "active" })).warnings[0]).toContain("0002 --clear-supersedes");
  expect((await memory.add({ title: "New", supersedes: "0001" })).warnings[0]).toContain("0002 already supersedes");
});

test("lineage never crosses stores", async () => {
  const { memory } = memoryWith([{}, { supersedes: "0001" }]);
  expect((await memory.move({ id: "0002" })).warnings[0]).toContain("0001");
  expect(idsOf(await memory.list({ scope: "all" })).sort()).toEqual(["0001", "0002"]);
});

test("branches that supersede and edit the same entry merge cleanly", async () => {
  const { project, memory } = memoryWith([{}]);
  const commit = () => [git(project.root, "add", "."), git(project.root, "commit", "-qm", "Commit")];
  commit();
  const changes = {
    one: () => memory.add({ title: "One", supersedes: "0001" }),
    two: () => memory.add({ title: "Two", supersedes: "0001" }),
    three: () => memory.edit({ id: "0001", tags: ["a"], pinned: true }),
  };
  for (const [branch, change] of Object.entries(changes)) {
    git(project.root, "checkout", "-qb", branch, "main");
    await change();
    commit();
  }
  for (const branch of ["one", "two"]) git(project.root, "merge", "-q", "--no-edit", branch);
  const { entry, lineage } = await memory.show({ id: "0001" });
  expect(entry).toMatchObject({ status: "superseded", tags: ["a"] });
  expect(lineage.supersededBy).toHaveLength(2);
});

test("a long lineage shows the nearest entries, and says that it goes on", () => {
  const project = newProject();
  const idAt = (number) => String(number).padStart(4, "0");
  project.write(entryFiles(Array.from({ length: 23 }, (_, at) => ({ supersedes: at > 0 ? idAt(at) : undefined }))));
  const { lineage } = project.json("show", "0002");
  expect([lineage.supersedes.length, lineage.supersededBy.at(-1).id, lineage.cut]).toEqual([1, "0022", true]);
  expect(project.ok("show", "0002")).toContain("goes on");
  expect(project.json("show", "0003").lineage.cut).toBeUndefined();
});
