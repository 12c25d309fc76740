import { existsSync, readFileSync } from "node:fs";
import Module from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/command-table.ts";
import { finished, newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { memoryWith } from "../support/memory.ts";

test("help lists every command, and a command's help its flags", () => {
  const { project } = memoryWith();
  const help = project.ok("--help");
  for (const { name, group } of COMMANDS) if (group) expect(help).toMatch(new RegExp(`${group}:.*\n  ${name}\\b`, "s"));
  expect(project.ok("help", "add")).toContain("--supersedes");
  expect(project.ok("--version")).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  ["serach", 2, /Did you mean search/],
  ["list --colour", 2, /unknown option/],
  ["list -n 0", 2, /1 or more/],
  ["add --scope all x", 2, /project, personal/],
  ["add", 2, /nothing to record/],
  ["add x --stdin", 2, /both/],
  ["edit 0001", 2, /no terminal/],
  ["search note --offset 1", 2, /needs --json/],
  ["search note --jsno", 2, /unknown option/],
  ["init --tracked --untracked", 2, /cannot be used with/],
  ["config set nothing x", 2, /no setting/],
  ["show nowhere --json", 1, /No entry has the id/],
  ["remove 0001", 1, /--yes/],
  ["edit 0001 --stdin", 1, /empty/],
  ["-C nowhere list", 1, /not a folder/],
])("`%s` exits with %i, says why, and changes nothing", (line, code, cause) => {
  const { project } = memoryWith([{ body: "Text." }]);
  const before = project.files();
  const { status, stdout, stderr } = project.run(...line.split(" "));
  expect({ status, stdout }).toEqual({ status: code, stdout: "" });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/\n +at |bug in engram/);
  expect(project.files()).toEqual(before);
});

test.each([
  [Buffer.from("One\nCaf\xe9", "latin1"), /line 2: .*UTF-8/],
  [Buffer.alloc(2 ** 20 + 1, "a"), /larger than 1 MiB/],
])("standard input that cannot be an entry is refused (%#)", (input, cause) => {
  expect(memoryWith().project.run("add", "--stdin", { input })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(cause),
  });
});

test("without --stdin, an open pipe is not waited for", async () => {
  expect((await finished(memoryWith().project.start("add", "-t", "Title only"))).status).toBe(0);
});

test("a long output arrives whole, and a pipe that closes early is no error", async () => {
  const body = "word ".repeat(150_000).trim();
  const { project } = memoryWith([{ body }]);
  expect(project.json("show", "0001").entry.body).toBe(body);
  const child = project.start("show", "0001");
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await finished(child)).toMatchObject({ status: 0, stderr: "" });
});

test.each(["show 0001", "list --full", "search note", "remove 0001", "show 0001 --json"])(
  "`%s` spells out terminal controls",
  (line) => {
    const text = "note \u001b[2J \u009b \u202e";
    const { project } = memoryWith([{ title: text, body: text, tags: [text] }]);
    const { stdout, stderr } = project.run(...line.split(" "));
    expect(stdout + stderr).toContain("\\u001b[2J");
    for (const control of "\u001b\u009b\u202e") expect(stdout + stderr).not.toContain(control);
    if (line.endsWith("--json")) expect(JSON.parse(stdout).entry.title).toBe(text);
  },
);

/** Records the source of every chunk that the launcher compiles, and the built-in modules that were loaded. */
const RECORDER = `const fs = require("node:fs");
const { readFileSync } = fs;
const sources = [];
fs.readFileSync = (path, ...rest) => {
  const content = readFileSync(path, ...rest);
  if (String(path).endsWith(".cjs")) sources.push(content);
  return content;
};
process.on("exit", () => fs.writeFileSync("loaded.txt", [...sources, ...process.moduleLoadList, ""].join("\\n")));`;

const HEAVY = { yaml: "tag:yaml.org,2002", execa: "ExecaError", crypto: "NativeModule crypto\n" };

test("a warm read loads no YAML parser, execa or node:crypto", async () => {
  const { project, memory } = memoryWith([{ body: "lighthouse" }]);
  writeFiles(project.root, { "recorder.cjs": RECORDER });
  const heavyIn = (line) => {
    project.ok(...line.split(" "), { env: { NODE_OPTIONS: "-r ./recorder.cjs" } });
    const loaded = readFileSync(join(project.root, "loaded.txt"), "utf8");
    return Object.keys(HEAVY).filter((name) => loaded.includes(HEAVY[name]));
  };
  expect(new Set([...heavyIn("add New"), ...heavyIn("doctor")])).toEqual(new Set(Object.keys(HEAVY)));
  await memory.list();
  for (const line of ["search lighthuose", "context", "context -q lighthouse", "show 0001", "list -n 20"]) {
    expect(heavyIn(line), line).toEqual([]);
  }
});

/** The variables that make this Node pass for one that did not build the command. */
function otherNode({ base }) {
  writeFiles(base, { "other-v8.cjs": 'Object.defineProperty(process.versions, "v8", { value: "1.0" });' });
  return { NODE_OPTIONS: `-r ${JSON.stringify(join(base, "other-v8.cjs"))}` };
}

test("no bytecode is kept in a personal folder that is not yet hidden from git", () => {
  const project = newProject();
  const home = join(project.base, "dotfiles");
  writeFiles(home, { "config.json": "{}" });
  // Node 20 keeps none, so the call itself is watched.
  writeFiles(project.base, { "watch.cjs": 'require("node:module").enableCompileCache = () => console.log("kept");' });
  const NODE_OPTIONS = `${otherNode(project).NODE_OPTIONS} -r ${JSON.stringify(join(project.base, "watch.cjs"))}`;
  const env = { NODE_OPTIONS, ENGRAM_HOME: home };
  expect(project.ok("list", { env })).not.toContain("kept");
  project.add("Prefer tabs", "--scope", "personal", { env: { ENGRAM_HOME: home } });
  expect(project.ok("list", { env })).toContain("kept");
});

test("a Node that cannot read the build's bytecode runs the same, and keeps any of its own in the personal folder", () => {
  const project = newProject();
  project.add("Prefer tabs", "--scope", "personal");
  const env = otherNode(project);
  expect(project.ok("search", "tabs", "--scope", "all", { env })).toContain("Prefer tabs");
  expect(project.ok("mcp", { env, input: `${JSON.stringify({ jsonrpc: "2.0", id: 7, method: "ping" })}\n` })).toContain(
    '"id":7',
  );
  expect(existsSync(join(project.home, "cache", "node"))).toBe("enableCompileCache" in Module);
});
