import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { openWorkspace } from "../../src/operations/index.ts";
import { git, temporaryFolder, writeFiles } from "./folders.ts";

export const BINARY = fileURLToPath(new URL("../../dist/cli/engram.cjs", import.meta.url));
const HOOK_CLOCK = fileURLToPath(new URL("hook-clock.cjs", import.meta.url));

/** A user with an empty home, in a real git repository. With `init: false` it has no project memory. */
export function newProject({ init = true, name = "project" } = {}) {
  const base = temporaryFolder();
  const [root, userHome] = [join(base, name), join(base, "home")];
  mkdirSync(root);
  mkdirSync(userHome);
  git(root, "init", "-q");
  if (init) writeFiles(root, { ".engram/config.json": '{ "version": 1, "tracked": true }\n' });
  const { PATH, SystemRoot } = process.env;
  const env = {
    PATH,
    SystemRoot,
    HOME: userHome,
    USERPROFILE: userHome,
    GIT_CONFIG_NOSYSTEM: "1",
    NODE_OPTIONS: `-r ${JSON.stringify(HOOK_CLOCK)}`,
  };
  const home = join(userHome, ".engram");
  const entries = join(root, ".engram", "engrams");

  /** Runs the built command to its end. A last argument that is an object gives `input`, `cwd` or more `env`. */
  const run = (...args) => {
    const options = typeof args.at(-1) === "object" ? args.pop() : {};
    const settings = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28, ...options, env: { ...env, ...options.env } };
    return spawnSync(process.execPath, [BINARY, ...args], settings);
  };
  /** Like `run`, but it must succeed, and gives stdout. */
  const ok = (...args) => {
    const { status, stdout, stderr } = run(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return {
    base,
    root,
    userHome,
    home,
    entries,
    env,
    run,
    ok,
    /** Like `ok` with `--json`, parsed. */
    json: (...args) => {
      const at = args.findIndex((arg) => arg === "--" || typeof arg === "object");
      return JSON.parse(ok(...args.toSpliced(at === -1 ? args.length : at, 0, "--json")));
    },
    /** Adds an entry with the command, and gives its id. */
    add: (...args) => ok("add", ...args).trim(),
    start: (...args) => spawn(process.execPath, [BINARY, ...args], { cwd: root, env }),
    /** For calling operations in this process. */
    workspace: (options = {}) => openWorkspace({ cwd: root, home, ...options }),
    /** Writes files into the project's entries folder, as a person or a pull would. */
    write: (files) => writeFiles(entries, files),
    /** Every file in the entries folder, name to text. */
    files: (folder = entries) =>
      Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")])),
  };
}

/** The text of an entry's file. Values are written as JSON, which is YAML too. */
export function entryText({ body = "", ...fields }) {
  const stamp = "2026-01-01T00:00:00.000Z";
  const all = {
    id: "0001",
    title: "A note",
    type: "note",
    tags: [],
    scope: "project",
    created: stamp,
    updated: stamp,
    ...fields,
  };
  const lines = Object.entries(all).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${JSON.stringify(value)}`,
  );
  return `---\n${lines.join("\n")}\n---\n${body}\n`;
}

/** Files for `write`, one per entry, with ids counted from 0001 unless given. */
export function entryFiles(entries) {
  return Object.fromEntries(
    entries.map((entry, position) => {
      const id = entry.id ?? String(position + 1).padStart(4, "0");
      return [`${id}-entry.md`, entryText({ ...entry, id })];
    }),
  );
}

export function finished(child) {
  let [stdout, stderr] = ["", ""];
  child.stdout?.on("data", (chunk) => {
    stdout += chunk;
  });
  child.stderr?.on("data", (chunk) => {
    stderr += chunk;
  });
  return new Promise((resolve) => child.on("close", (status) => resolve({ status, stdout, stderr })));
}
