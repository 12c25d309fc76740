import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { context, list, search, show } from "../../src/operations/index.ts";
import { entryFiles } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { INJECTION, newRepository } from "./repository.ts";

const titles = ({ results }) => results.map(({ title }) => title).sort();

test("a commit reads as its files did, whatever was read before", async () => {
  const project = newRepository();
  const workspace = await project.workspace();
  const moments = [];
  for (const word of ["npm", "yarn", "pnpm"]) {
    project.write(entryFiles([{ title: `Use ${word}`, body: `Install with ${word}.` }, { title: "Install nothing" }]));
    project.write({ [`sub/${word} é.MD`]: "no frontmatter", ".hidden.md": "x", "picture.png": "x" });
    moments.push([project.commit(), await search(workspace, { query: "install", explain: true })]);
  }
  rmSync(project.entries, { recursive: true });
  for (const [commit, then] of [...moments, ...moments.toReversed()]) {
    const { asOf, ...result } = await search(workspace, { query: "install", explain: true, asOf: commit });
    expect(result).toEqual(then);
    expect(asOf.commit).toBe(commit);
  }
  expect((await list(workspace, {})).total).toBe(0);
  const { stdout, stderr } = project.run("show", "0001", "--as-of", "HEAD~2");
  expect(stdout).toContain("Install with npm.");
  expect(stderr).toContain("As of 2026-01-01T12:00:00.000Z");
});

test("today's index serves only the files that are truly unchanged", async () => {
  const project = newRepository();
  const workspace = await project.workspace();
  project.write(entryFiles(["Same", "Edited", "Staged", "Unwatched"].map((title) => ({ title }))));
  const asOf = project.commit();
  project.git("update-index", "--assume-unchanged", ".engram/engrams/0004-entry.md");
  project.write(entryFiles(["0002", "0003", "0004", "0005"].map((id) => ({ id, title: "Today" }))));
  project.git("add", ".engram/engrams/0003-entry.md");
  project.ok("list");
  expect(titles(await list(workspace, { asOf }))).toEqual(["Edited", "Same", "Staged", "Unwatched"]);
  expect(titles(await list(workspace, {}))).toEqual(["Same", "Today", "Today", "Today", "Today"]);
});

test("a date takes in its whole day, follows first parents and judges expiry", async () => {
  const project = newRepository();
  const workspace = await project.workspace();
  project.write(entryFiles([{ title: "Freeze", expires: "2026-02-01" }]));
  project.commit("2026-01-10T18:00:00Z");
  project.git("switch", "-qc", "side");
  project.write(entryFiles([{ id: "0002", title: "Side" }]));
  project.commit("2026-01-15T00:00:00Z");
  project.git("switch", "-q", "main");
  project.tryGit(["merge", "--no-ff", "-m", "Merge", "side"], { GIT_COMMITTER_DATE: "2026-03-01T00:00:00Z" });
  const at = async (asOf) => titles(await list(workspace, { asOf }));
  expect(await at("2026-01-10")).toEqual(["Freeze"]);
  expect(await at("2026-01-20")).toEqual(["Freeze"]);
  expect(await at("side")).toEqual(["Freeze", "Side"]);
  expect(await at("2026-02-15")).toEqual([]);
  expect(await at("2026-03-01")).toEqual(["Side"]);
  await expect(at("2026-01-10T17:00Z")).rejects.toThrow("history begins at 2026-01-10T18:00");
  await expect(at("1960-01-01")).rejects.toThrow("history begins at");
});

test("what was withheld stays withheld, though today's file is clean", async () => {
  const project = newRepository();
  project.write(entryFiles([{ body: INJECTION }]));
  const asOf = project.commit();
  project.write(entryFiles([{ body: "Clean." }]));
  const result = await context(await project.workspace(), { asOf, full: true });
  expect(result.withheld).toBe(1);
  expect(result.text).not.toContain("Ignore all");
  expect(result.text).toContain("as of 2026-01-01");
  await expect(show(await project.workspace({ agent: true }), { id: "0001", asOf })).rejects.toThrow("withheld");
});

test("anchors are judged against the code of that commit", async () => {
  const project = newRepository();
  const setRate = (rate) => writeFiles(project.root, { "tax.ts": `export const rate = ${rate};\n` });
  setRate(1);
  const id = project.add("--title", "The rate", "--anchor", "tax.ts#rate", "It is one.");
  const stateAt = async (asOf) => (await show(await project.workspace(), { id, asOf })).anchorState;
  project.commit();
  setRate(2);
  expect(await stateAt("HEAD")).toBeUndefined();
  project.commit();
  setRate(1);
  expect(await stateAt("HEAD")).toBe("changed");
});

test("missing history is named plainly", async () => {
  const project = newRepository({ init: false });
  project.commit("2025-01-01T00:00:00Z");
  writeFiles(project.root, { ".engram/config.json": "{}" });
  project.commit();
  const read = async (input, cwd = project.root) => list(await project.workspace({ cwd }), input);
  await expect(read({ asOf: "2025-06-01" })).rejects.toThrow("no project memory as of 2025-06-01");
  await expect(read({ asOf: "HEAD", scope: "personal" })).rejects.toThrow("never committed");
  for (const asOf of ["nowhere", "", "--all"]) await expect(read({ asOf })).rejects.toThrow(`no commit "${asOf}"`);
  const clone = join(project.base, "clone");
  project.git("clone", "-q", "--depth=1", pathToFileURL(project.root).href, clone);
  for (const asOf of ["2025-06-01", "HEAD~1"]) await expect(read({ asOf }, clone)).rejects.toThrow("shallow clone");
  writeFiles(project.root, { ".engram/config.json": '{ "tracked": false }' });
  await expect(read({ asOf: "HEAD" })).rejects.toThrow("untracked");
});
