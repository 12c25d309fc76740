import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { newRepository, SECRET } from "./repository.ts";

const FILE = "0001-entry.md";
const [EARLY, LATE] = ["2026-02-01T00:00:00.000Z", "2026-03-01T00:00:00.000Z"];

function installed() {
  const project = newRepository();
  project.ok("install", "git", "--yes");
  return project;
}

function merge(project, ours, theirs) {
  const save = (fields) => {
    project.write({ [FILE]: entryText({ body: "one\n\ntwo\n\nthree", ...fields }) });
    project.git("add", "--all");
    project.git("commit", "-qm", "Change", "--no-verify");
  };
  save({});
  project.git("switch", "-qc", "topic");
  save(theirs);
  project.git("switch", "-q", "main");
  save(ours);
  return { status: project.tryGit(["merge", "--no-edit", "topic"]).status, text: project.files()[FILE] };
}

function commitSecret(project) {
  project.write({ [FILE]: entryText({ body: SECRET }) });
  project.git("add", "--all");
  // Only the staged content counts.
  project.write({ [FILE]: entryText({}) });
  return project.tryGit(["commit", "-m", "Change"]);
}

test("different fields and lines merge", () => {
  const project = installed();
  const ours = { title: "Ours", tags: ["a"], updated: EARLY, body: "ONE\n\ntwo\n\nthree" };
  const theirs = { type: "fact", tags: ["b"], updated: LATE, body: "one\n\ntwo\n\nTHREE" };
  expect(merge(project, ours, theirs).status).toBe(0);
  const both = { ...ours, ...theirs, tags: ["a", "b"], body: "ONE\n\ntwo\n\nTHREE" };
  expect(project.json("show", "0001").entry).toMatchObject(both);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a true conflict gets markers around it alone", () => {
  const { status, text } = merge(installed(), { type: "fact", updated: EARLY }, { type: "issue", updated: LATE });
  expect(status).toBe(1);
  expect(text.match(/<<<<<<<.*>>>>>>> theirs/s)[0]).toBe(
    '<<<<<<< ours\ntype: "fact"\n=======\ntype: "issue"\n>>>>>>> theirs',
  );
  expect(text).toContain(LATE);
});

test.each(["missing", "another tool"])("git merges and commits when engram is %s", (state) => {
  const project = installed();
  if (state === "missing") rmSync(join(project.base, "bin"), { recursive: true });
  else project.script("bin/engram", "#!/bin/sh\necho unknown command; exit 1\n");
  const { status, text } = merge(project, { title: "Ours" }, { body: "Theirs" });
  expect(status).toBe(0);
  expect(text).toMatch(/Ours.*Theirs/s);
  project.write({ [FILE]: entryText({}) });
  project.commit();
});

test("the check reads what is staged, and uninstall leaves nothing", () => {
  const project = newRepository();
  const config = () => readFileSync(join(project.root, ".git/config"), "utf8");
  const before = config();
  expect(project.ok("install", "git", "--yes")).not.toContain("Commit the");
  expect(project.json("install", "git", "--yes").applied).toBe(false);
  const { status, stderr } = commitSecret(project);
  expect(status).toBe(1);
  expect(stderr).toContain("secret_detected");
  expect(stderr).not.toContain(SECRET);
  project.commit();
  project.write({ [FILE]: "broken" });
  expect(project.tryGit(["commit", "-am", "Change"]).stderr).toContain("frontmatter_missing");
  project.ok("uninstall", "--yes");
  expect(config()).toBe(before);
  for (const path of ["hooks/pre-commit", "info/attributes"])
    expect(existsSync(join(project.root, ".git", path))).toBe(false);
});

test.each([
  [undefined, ".git/hooks/pre-commit", "#!/usr/bin/env bash\nset -euo pipefail\nexec echo mine\n"],
  ["hooks", "hooks/pre-commit", "#!/bin/sh\necho mine\nexit 0"],
  [".husky/_", ".husky/pre-commit", "echo mine\n"],
])("a hook under core.hooksPath %s keeps working", (hooksPath, path, script) => {
  const project = newRepository();
  if (hooksPath) project.git("config", "core.hooksPath", hooksPath);
  if (hooksPath === ".husky/_") {
    project.script("project/.husky/_/pre-commit", "#!/bin/sh\nsh -e .husky/pre-commit\n");
    writeFiles(project.root, { [path]: script });
  } else project.script(`project/${path}`, script);
  project.ok("install", "git", "--yes");
  expect(commitSecret(project).status).toBe(1);
  expect(project.tryGit(["commit", "-am", "Change"])).toMatchObject({ status: 0, stderr: "mine\n" });
  project.ok("uninstall", "git", "--yes");
  expect(readFileSync(join(project.root, path), "utf8")).toBe(script);
});

test.each([
  ["project/.git/hooks", "#!/usr/bin/env node\n"],
  ["home/hooks", "#!/bin/sh\n"],
])("a hook that is not ours to change is left alone: %s", (folder, script) => {
  const project = newRepository();
  project.script(`${folder}/pre-commit`, script);
  project.git("config", "core.hooksPath", join(project.base, folder));
  expect(project.ok("install", "git", "--yes")).toContain("Make your hook run: engram git pre-commit");
  expect(readFileSync(join(project.base, folder, "pre-commit"), "utf8")).toBe(script);
});

test("the driver outlasts git's own edits to its config, and uninstall takes only the driver", () => {
  const project = newRepository();
  project.git("config", "branch.topic.remote", "origin");
  project.ok("install", "git", "--yes");
  project.git("config", "--remove-section", "branch.topic");
  project.git("config", "alias.st", "status");
  expect(project.json("install", "git", "--yes").applied).toBe(false);
  project.git("config", "merge.engram.recursive", "binary");
  project.ok("uninstall", "git", "--yes");
  expect(project.git("config", "--local", "--list")).not.toContain("engram");
  expect(project.git("config", "alias.st").trim()).toBe("status");
});
