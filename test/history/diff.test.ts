import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { resolveAnchor } from "../../src/anchors/resolve.ts";
import { diffMarkdown } from "../../src/cli/diff-lines.ts";
import { diff } from "../../src/operations/index.ts";
import { entryFiles, entryText, newProject } from "../support/engram.ts";
import { git, writeFiles } from "../support/folders.ts";
import { INJECTION, newRepository, SECRET } from "./repository.ts";

const NOTHING = { added: [], edited: [], superseded: [], removed: [], touched: [], warnings: [] };
const ids = (items) => items.map(({ id }) => id).sort();

test("entries are followed by id, over each form of range", async () => {
  const project = newRepository();
  const over = async (range) => diff(await project.workspace(), { range });
  project.write(entryFiles([{}, {}, {}, {}, {}]));
  expect((await over()).added).toHaveLength(5);
  project.commit();
  project.git("switch", "-qc", "topic");
  const file = (name) => join(project.entries, name);
  for (const name of ["0001-entry.md", "0003-entry.md"]) rmSync(file(name));
  renameSync(file("0004-entry.md"), file("0004-moved.md"));
  project.write({
    "0001-new.md": entryText({ title: "New" }),
    "0005-entry.md": "broken",
    ...entryFiles([{ id: "0006", supersedes: "0002" }]),
  });
  const expected = {
    added: [{ id: "0006" }],
    edited: [{ id: "0001", title: "New", fields: ["title"] }],
    superseded: [{ id: "0002", by: [{ id: "0006" }] }],
    removed: [{ id: "0003" }],
    warnings: [expect.stringContaining("1 unreadable file")],
  };
  expect(await over()).toMatchObject(expected);
  project.commit();
  expect(await over("main")).toMatchObject(expected);
  project.git("switch", "-q", "main");
  project.write(entryFiles([{ id: "0007" }]));
  project.commit();
  expect(await over()).toMatchObject(NOTHING);
  expect(await over("...topic")).toMatchObject(expected);
  expect(ids(project.json("diff", "main", "topic").removed)).toEqual(["0003", "0007"]);
  expect(project.ok("diff", "main...topic")).toContain("Edited:\n  0001  New  note; changed title");
  await expect(over("--all..main")).rejects.toThrow('no commit "--all"');
});

test("names the active entries about the changed code, in a project below the repository's root", async () => {
  const project = newRepository({ init: false });
  const root = join(project.root, "app");
  const code = (rate) => ({ "src/tax.ts": `export function rate() { return ${rate}; }\nexport function other() {}\n` });
  writeFiles(root, { ".engram/config.json": "{}", ...code(1) });
  const anchored = async (symbol) => ({ anchors: [await resolveAnchor(root, `src/tax.ts#${symbol}`)] });
  const entries = [await anchored("rate"), await anchored("other"), { appliesTo: ["src/**"] }];
  entries.push({ appliesTo: ["*.md"] }, { appliesTo: ["src/**"], status: "archived" });
  writeFiles(join(root, ".engram/engrams"), entryFiles(entries));
  project.commit();
  writeFiles(root, { ...code(2), ".engram/README.md": "Hello" });
  project.commit();
  const { touched } = await diff(await project.workspace({ cwd: root }), { range: "HEAD~..HEAD" });
  expect(Object.fromEntries(touched.map(({ id, reasons }) => [id, reasons]))).toEqual({
    "0001": [{ code: "anchor_changed", target: "src/tax.ts#rate" }],
    "0003": [{ code: "applies_to", target: "src/**" }],
  });
});

test("no format quotes a secret or a withheld entry", () => {
  const project = newRepository();
  project.write(entryFiles([{ title: `Token ${SECRET}` }]));
  project.commit();
  rmSync(project.entries, { recursive: true });
  project.write(
    entryFiles([
      { id: "0002", body: SECRET },
      { id: "0003", title: "Hidden", author: INJECTION },
    ]),
  );
  for (const format of [[], ["--json"], ["--format", "markdown"]]) {
    const output = project.ok("diff", ...format);
    expect(output.match(/withheld/g)).toHaveLength(3);
    expect(output).not.toMatch(/ghp_|Hidden|Ignore/);
  }
});

test("text shows the ids that lists show, and JSON the full ones", () => {
  const { root, add, ok, json } = newProject();
  const old = add("Use npm");
  git(root, "add", "--all");
  git(root, "commit", "-m", "one");
  const next = add("Use pnpm", "--supersedes", old);
  for (const format of ["text", "markdown"]) {
    expect(ok("diff", "--format", format)).toMatch(new RegExp(`\\b${old.slice(-8)}.*by \\W?${next.slice(-8)}`));
  }
  expect(json("diff").superseded).toMatchObject([{ id: old, by: [{ id: next }] }]);
});

test("a comment keeps entry text inside code", () => {
  const pieces = ["`", "```", "`".repeat(300), "\n", "\r", "~~~", " ", "@team", "<b>", "\\", "[a](b)", "    "];
  const text = fc.array(fc.constantFrom(...pieces)).map((each) => `${each.join("")}@team`);
  const prose = (node) => (/code/i.test(node.type) ? "" : (node.value ?? node.children?.map(prose).join("")));
  fc.assert(
    fc.property(text, text, text, (title, body, target) => {
      const item = { shortId: "0001", type: "note", title, body, reasons: [{ code: "applies_to", target }] };
      expect(prose(fromMarkdown(diffMarkdown({ ...NOTHING, touched: [item, item] })))).not.toMatch(/[@<`]/);
    }),
  );
});

test.each([30, 3000])("a comment on %i long entries fits, and says what is left out", (count) => {
  const added = Array.from({ length: count }, (_, id) => ({
    shortId: `${id}`,
    type: "note",
    title: "T",
    body: "é ".repeat(3000),
  }));
  const comment = diffMarkdown({ ...NOTHING, added });
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  const leftOut = Number(/(\d+) more did not fit/.exec(comment)?.[1] ?? 0);
  expect(comment.match(/^Entry /gm).length + leftOut).toBe(count);
  expect(comment).toMatch(/\d+ bodies did not fit/);
});
