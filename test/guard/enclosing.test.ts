import { join } from "node:path";
import { expect, test } from "vitest";
import { entryFiles } from "../support/engram.ts";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";
import { hookedProject } from "./hooked.ts";

const RULE = { title: "Use pnpm", guard: { command: "npm install", level: "block" } };
const TEAM = JSON.stringify({ rules: { generated: { path: "sub/generated/**" } } });

function commit(root) {
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "-m", "change");
}

function guarded() {
  const project = hookedProject();
  project.write(entryFiles([RULE]));
  writeFiles(project.root, { ".engram/guard.json": TEAM });
  commit(project.root);
  return { ...project, cwd: join(project.root, "sub") };
}

const NESTINGS = {
  "a project": (root) => writeFiles(root, { "sub/.engram/config.json": "{}" }),
  "a repository": (root) => git(root, "init", "sub"),
  "a project in a repository": (root) => {
    git(root, "init", "sub");
    writeFiles(root, { "sub/.engram/config.json": "{}" });
  },
  "a submodule": (root) => {
    const other = temporaryFolder();
    git(other, "init");
    commit(other);
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", other, "sub");
  },
  "a worktree without the project": (root) => {
    git(root, "worktree", "add", "sub");
    git(join(root, "sub"), "rm", "-r", ".engram");
  },
};

test.each(Object.keys(NESTINGS))("a project's rules bind inside %s", (nesting) => {
  const { root, cwd, bash, before, run, json } = guarded();
  NESTINGS[nesting](root);
  expect(bash("npm install", { cwd })).toEqual({ action: "deny", reason: expect.stringContaining(root) });
  expect(before("Write", { file_path: join(cwd, "generated/a.ts") }, { cwd }).reason).toContain("[generated]");
  expect(bash("rm ../.engram/engrams/0001-entry.md", { cwd }).reason).toContain("[guard-self]");
  expect(bash("pnpm install", { cwd }).action).toBe("allow");
  expect(run("guard", "check", "--", "npm install", { cwd }).status).toBe(1);
  expect(json("guard", "blocks").results[0].subject).toBe("npm install");
});

test("the strictest of all the projects around a folder wins, each under its own profile", () => {
  const { root, ok, bash } = guarded();
  ok("config", "set", "profile", "hardened-exec", "--repo");
  git(root, "init", "sub/inner");
  writeFiles(root, { "sub/.engram/config.json": "{}", "sub/inner/.engram/config.json": "{}" });
  const cwd = join(root, "sub/inner");
  const guards = ["npm install", "make"].map((command) => ({ guard: { command, level: "warn" } }));
  writeFiles(join(cwd, ".engram/engrams"), entryFiles(guards));
  const actions = ["npm install", "npm publish", "make"].map((command) => bash(command, { cwd }).action);
  expect(actions).toEqual(["deny", "deny", "warn"]);
  expect(bash("make").action).toBe("allow");
});

test("a worktree inside the main checkout goes by its own branch", () => {
  const { root, cwd, ok, bash } = guarded();
  git(root, "worktree", "add", "sub");
  expect(bash("npm install", { cwd }).action).toBe("deny");
  ok("edit", "0001", "--clear-guard", { cwd });
  expect([bash("npm install", { cwd }).action, bash("npm install").action]).toEqual(["allow", "deny"]);
});

test("an untracked project's rules bind in a repository inside its worktree", () => {
  const { base, root, ok, write, bash } = hookedProject({ init: false });
  commit(root);
  ok("init", "--untracked");
  write(entryFiles([RULE]));
  git(root, "worktree", "add", "../tree");
  git(base, "init", "tree/sub");
  expect(bash("npm install", { cwd: join(base, "tree/sub") }).action).toBe("deny");
});
