import { expect, test } from "vitest";
import { checkStaged } from "../../src/operations/check-staged.ts";
import { check } from "../../src/operations/index.ts";
import { commit } from "../anchors/repository.ts";
import { entryText, newProject } from "../support/engram.ts";
import { git } from "../support/folders.ts";

const FILE = "0001-entry.md";
const QUOTE = "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```";
const fenced = (command) => `${QUOTE}\n\nRun:\n\n\`\`\`sh\n${command}\n\`\`\``;
const found = (diagnostics) => diagnostics.map(({ id, code, line }) => `${id} ${code}:${line}`);

/** A merge that has stopped at a conflict in the one entry, whose body is `bodyWith` each side's command. */
async function conflicted(bodyWith, { style = "merge", lineEnd = "\n" } = {}) {
  const project = newProject();
  const { root } = project;
  const save = (body) => project.write({ [FILE]: entryText({ body }).replaceAll("\n", lineEnd) });
  save(bodyWith("make"));
  commit(root);
  git(root, "switch", "-c", "topic");
  save(bodyWith("make theirs"));
  commit(root);
  git(root, "switch", "main");
  save(bodyWith("make ours"));
  commit(root);
  expect(() => git(root, "-c", `merge.conflictStyle=${style}`, "merge", "topic")).toThrow();
  const workspace = await project.workspace();
  return {
    ...project,
    save,
    checked: async (input = {}) => found((await check(workspace, input)).diagnostics),
    staged: async () => {
      git(root, "add", "--all");
      return found(await checkStaged(workspace));
    },
  };
}

test.each([{}, { style: "diff3" }, { lineEnd: "\r\n" }])("a conflict inside a code fence is found: %o", async (how) => {
  const { checked, staged } = await conflicted(fenced, how);
  const conflict = ["0001 merge_conflict:21"];
  expect(await checked()).toEqual(conflict);
  expect(await checked({ since: "main" })).toEqual(conflict);
  expect(await staged()).toEqual(conflict);
  expect(await checked()).toEqual(conflict);
});

test("so is one that was edited but not settled, while the file is unmerged", async () => {
  const { write, files, checked } = await conflicted(fenced);
  write({ [FILE]: files()[FILE].replace("make ours", "make both") });
  expect(await checked()).toEqual(["0001 merge_conflict:21"]);
});

test("markers that a note quotes pass, during a merge and after it", async () => {
  const { root, save, checked, staged } = await conflicted(fenced);
  save(fenced("make both"));
  expect(await checked()).toEqual([]);
  expect(await staged()).toEqual([]);
  commit(root);
  save(`${fenced("make both")}\n\n${QUOTE.replace("\nb\n", "\nc\n")}\n\n${QUOTE.replace(/^[ab]\n/gm, "")}`);
  expect(await staged()).toEqual([]);
});

test("a conflict in prose is reported once", async () => {
  const { checked, staged } = await conflicted((command) => command);
  expect(await checked()).toEqual(["undefined merge_conflict:10"]);
  expect(await staged()).toEqual(["undefined merge_conflict:10"]);
});
