import { chmodSync, existsSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "@decimalturn/toml-patch";
import { describe, expect, test } from "vitest";
import { applyPlan } from "../../src/setup/apply.ts";
import { HOST_NAMES } from "../../src/setup/installers.ts";
import { planInstall } from "../../src/setup/plan.ts";
import { writeFiles } from "../support/folders.ts";
import { machine } from "./machine.ts";

// Git needs a repository, and has its own tests.
const HOSTS = HOST_NAMES.filter((host) => host !== "git");
const AGENTS = HOSTS.filter((host) => host !== "agents-md" && host !== "obsidian");
const SETTINGS = "project/.claude/settings.json";
const THEIR_HOOK = { type: "command", command: "make lint" };
const JSON_FILES = [
  ...[
    ".claude/settings.json",
    ".codex/hooks.json",
    ".gemini/settings.json",
    ".cursor/hooks.json",
    ".cursor/mcp.json",
  ].flatMap((path) => [`project/${path}`, `home/${path}`]),
  "project/.mcp.json",
  "home/.claude.json",
  "home/.config/opencode/opencode.jsonc",
  "home/.pi/agent/settings.json",
  "home/.openclaw/openclaw.json",
];
const COMMENTED = `// ours\n{\n\t"hooks": {\n\t\t"Stop": [{"hooks": [${JSON.stringify(THEIR_HOOK)}]}] // lint\n\t},\n\t"plugin": [ ],\n\t"mcpServers": {"db": {"command": "db"},} /* é */\n}\n`;

function everyFile(json, text, encode = (content) => content) {
  const others = ["project/.codex/config.toml", "home/.codex/config.toml", "project/AGENTS.md", "project/CLAUDE.md"];
  return Object.fromEntries([
    ...JSON_FILES.map((path) => [path, encode(json)]),
    ...others.map((path) => [path, encode(text)]),
  ]);
}
const usual = (encode) => everyFile(COMMENTED, '# é\nmodel = "m"\n\n[mcp_servers.db]\ncommand = "db" # ours\n', encode);

describe.each([
  ["no files", {}],
  ["empty files", everyFile("", "")],
  ["blank files", everyFile(" \n", "\n")],
  ["empty objects", everyFile("{ }", "# nothing")],
  ["only a version", everyFile('{"version":1}', "a = 1\n\n\n")],
  ["empty lists", everyFile('{"version":1,"hooks":{"Stop":[],"stop":[\n]},"packages":[],"plugins":{}}', "a = 1")],
  ["comments", usual()],
  ["CRLF", usual((text) => text.replaceAll("\n", "\r\n"))],
  ["a byte-order mark", usual((text) => `\ufeff${text}`)],
  ["UTF-16", usual((text) => Buffer.from(`\ufeff${text}`, "utf16le"))],
])("with %s", (_, files) => {
  test.each([
    [HOSTS, false],
    [AGENTS, true],
  ])("install is safe to repeat and uninstall restores the bytes %#", (hosts, global) => {
    const here = machine(files);
    const before = here.snapshot();
    const dryRun = planInstall(here.place, { hosts, global });
    expect(here.snapshot()).toEqual(before);
    expect(here.install(hosts, global)).toEqual(dryRun);
    expect(new Set(dryRun.changes.filter(({ action }) => action !== "unchanged").map(({ host }) => host)).size).toBe(
      hosts.length,
    );
    expect(here.install(hosts, global).writes).toEqual([]);
    here.uninstall(hosts, global);
    expect(here.snapshot()).toEqual(before);
    expect(here.uninstall(hosts, global).changes).toEqual([]);
  });
});

test("a folder that was empty before stays", () => {
  const here = machine();
  for (const path of ["project/.cursor", "home/.config"]) mkdirSync(join(here.folder, path));
  const before = here.snapshot();
  here.install(["cursor", "opencode"]);
  here.uninstall(["cursor", "opencode"]);
  expect(here.snapshot()).toEqual(before);
});

test("CRLF files get no bare line feed", () => {
  const files = usual((text) => text.replaceAll("\n", "\r\n"));
  const here = machine(files);
  here.install([...AGENTS, "agents-md"]);
  for (const path of Object.keys(files)) expect(here.read(path)).not.toMatch(/(?<!\r)\n/);
});

test("Codex gets the skills as files, and one of the person's own is left alone", () => {
  const [distil, curate] = ["distil", "curate"].map((name) => `project/.codex/skills/engram-${name}/SKILL.md`);
  const here = machine({ [curate]: "Ours.\n" });
  const before = here.snapshot();
  expect(here.install("codex").steps.join()).toContain("has its own skill");
  expect([here.read(distil), here.read(curate)]).toEqual([
    expect.stringMatching(/^---\nname: engram-distil/),
    "Ours.\n",
  ]);
  writeFiles(here.folder, { [distil]: here.read(distil).replaceAll("\n", "\r\n") });
  expect(here.install("codex").writes).toEqual([]);
  here.uninstall("codex");
  expect(here.snapshot()).toEqual(before);
});

test("committed files are the same on every machine, and hold no npx", () => {
  const [one, other] = [machine(), machine({}, { platform: "win32" })].map((here) => {
    here.install(HOSTS);
    return Object.entries(here.snapshot()).filter(([path]) => path.startsWith("project"));
  });
  expect(one).toEqual(other);
  expect(one.join()).not.toContain("npx");
});

test("uninstall keeps what was added since, even inside engram's group", () => {
  const here = machine();
  here.install(["claude", "codex", "agents-md"]);
  const settings = { ...here.json(SETTINGS), model: "opus" };
  settings.hooks.Stop[0].hooks.push(THEIR_HOOK);
  const toml = "project/.codex/config.toml";
  writeFiles(here.folder, {
    [SETTINGS]: JSON.stringify(settings, null, 4),
    [toml]: `${here.read(toml)}\n[mcp_servers.engram.tools.engram_add]\napproval_mode = "approve"\n\n# ours\n[tui]\nx = 1\n`,
    "project/AGENTS.md": `# Top\n\n${here.read("project/AGENTS.md")}\nBottom\n`,
  });
  expect(here.install(["claude", "codex", "agents-md"]).writes).toEqual([]);
  here.uninstall(["claude", "codex", "agents-md"]);
  expect(here.json(SETTINGS)).toEqual({ hooks: { Stop: [{ hooks: [THEIR_HOOK] }] }, model: "opus" });
  expect(here.read(toml)).toBe("# ours\n[tui]\nx = 1\n");
  expect(here.read("project/AGENTS.md")).toBe("# Top\n\nBottom\n");
});

test("a server or hook of the person's own is kept, and named", () => {
  const here = machine({
    "project/.mcp.json": '{"mcpServers":{"engram":{"command":"engram","args":["mcp","--tools=agent"]}}}',
    "project/.codex/config.toml": '[mcp_servers.engram]\ncommand = "other"\n',
    [SETTINGS]: '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"nice engram hook claude"}]}]}}',
  });
  const before = here.snapshot();
  expect(here.install(["claude", "codex"]).steps.filter((step) => step.includes("was kept"))).toHaveLength(3);
  expect(here.json(SETTINGS).hooks.Stop).toHaveLength(1);
  here.uninstall(["claude", "codex"]);
  expect(here.snapshot()).toEqual(before);
});

test("install repairs its own server and keeps what was set beside it", () => {
  const here = machine();
  const toml = "project/.codex/config.toml";
  here.install("codex");
  const expected = parseToml(`${here.read(toml)}startup_timeout_sec = 30\n`);
  writeFiles(here.folder, { [toml]: `${here.read(toml).replace("-32601", "-1")}startup_timeout_sec = 30\n` });
  here.install("codex");
  expect(parseToml(here.read(toml))).toEqual(expected);
});

test.each([
  ["claude", SETTINGS, '{\n"hooks": ', "not valid JSON at line 2"],
  ["claude", SETTINGS, '{"hooks": []}', "hooks is not an object"],
  ["claude", SETTINGS, '{"hooks": {"Stop": null}}', "hooks.Stop is not a list"],
  ["claude", SETTINGS, "[".repeat(100_000), "nested too deeply"],
  ["claude", "project/.mcp.json", "[]", "its content is not an object"],
  ["codex", "project/.codex/config.toml", "a = 1\nb = = 2", "not valid TOML at line 2"],
  ["codex", "project/.codex/config.toml", "mcp_servers = {}", "written inline"],
  ["agents-md", "project/AGENTS.md", "<!-- engram:begin -->\nmine", "not one pair"],
  ["agents-md", "project/AGENTS.md", Buffer.from("caf\xe9", "latin1"), "not valid UTF-8"],
])("%s refuses a bad %s and writes nothing (%#)", (host, path, content, cause) => {
  const here = machine({ [path]: content });
  const before = here.snapshot();
  expect(() => here.install(["gemini", host])).toThrow(cause);
  expect(() => here.install(host)).toThrow(join(here.folder, path));
  expect(here.snapshot()).toEqual(before);
});

test("a plan that has gone stale writes nothing", () => {
  const here = machine();
  const plan = planInstall(here.place, { hosts: ["claude"] });
  writeFiles(here.folder, { "project/.mcp.json": "{}" });
  expect(() => applyPlan(here.place, plan)).toThrow("changed after the plan");
  expect(existsSync(join(here.folder, SETTINGS))).toBe(false);
});

describe.skipIf(process.platform === "win32")("links", () => {
  test.each([
    ["claude", ".claude", "../home"],
    ["claude", ".mcp.json", "../home/a.json"],
    ["claude", ".mcp.json", "../home/missing.json"],
    ["agents-md", "AGENTS.md", ".git/config"],
  ])("%s does not write through %s to %s", (host, link, target) => {
    const here = machine({ "home/a.json": "{}", "project/.git/config": "" });
    symlinkSync(target, join(here.place.root, link));
    expect(() => here.install(host)).toThrow(/link/);
    rmSync(join(here.place.root, link));
    expect(Object.values(here.snapshot()).join("")).toBe("{}");
  });

  test("CLAUDE.md as a link to AGENTS.md gets one block and stays a link", () => {
    const here = machine({ "project/AGENTS.md": "# Rules\n" });
    symlinkSync("AGENTS.md", join(here.place.root, "CLAUDE.md"));
    expect(here.install("agents-md").changes).toHaveLength(1);
    expect(here.read("project/CLAUDE.md").match(/engram:begin/g)).toHaveLength(1);
    here.uninstall("agents-md");
    expect(here.read("project/CLAUDE.md")).toBe("# Rules\n");
  });

  test("a user's linked dotfile keeps its link and mode", () => {
    const here = machine({ "dotfiles/claude.json": '{"a":1}' });
    const link = join(here.place.userHome, ".claude.json");
    symlinkSync("../dotfiles/claude.json", link);
    chmodSync(link, 0o600);
    here.install("claude", true);
    expect(here.json("dotfiles/claude.json").mcpServers.engram).toEqual({ command: "engram", args: ["mcp"] });
    expect([lstatSync(link).isSymbolicLink(), statSync(link).mode & 0o777]).toEqual([true, 0o600]);
  });
});

test.each([
  [{}, ["AGENTS.md"]],
  [{ "project/CLAUDE.md": "rules" }, ["CLAUDE.md"]],
  [{ "project/CLAUDE.md": "rules", "project/AGENTS.md": "rules" }, ["AGENTS.md", "CLAUDE.md"]],
  [{ "project/CLAUDE.md": "@AGENTS.md", "project/AGENTS.md": "rules" }, ["AGENTS.md"]],
])("with %j the guidance goes in %j", (files, names) => {
  const here = machine(files);
  expect(here.install("agents-md").changes.map(({ path }) => path)).toEqual(
    names.map((name) => join(here.place.root, name)),
  );
});

test("the guidance leads a file too long for Codex to finish", () => {
  const long = "A rule.\n".repeat(5000);
  const here = machine({ "project/AGENTS.md": long });
  here.install("agents-md");
  expect(here.read("project/AGENTS.md")).toMatch(/^<!-- engram:begin/);
  here.uninstall("agents-md");
  expect(here.read("project/AGENTS.md")).toBe(long);
});

test("OpenClaw's JSON5 is kept, and its allow-list is extended but never started", () => {
  const path = "home/.openclaw/openclaw.json";
  const config = `{\n  // it's ours\n  name: 'a "b" it\\'s //c',\n  plugins: { allow: ['other'], },\n}\n`;
  const here = machine({ [path]: config });
  here.install("openclaw");
  expect(here.read(path)).toContain(`allow: ['other', "engram"]`);
  here.uninstall("openclaw");
  expect(here.read(path)).toBe(config);
  rmSync(join(here.folder, path));
  here.install("openclaw");
  expect(Object.keys(here.json(path).plugins)).toEqual(["load", "entries"]);
});

test("a plugin's old path is replaced, in the folder that the host's variable names", () => {
  const here = machine({ "pi/settings.json": '{"packages":["npm:other","/old/node_modules/engram-memory"]}' });
  here.place.env.PI_CODING_AGENT_DIR = join(here.folder, "pi");
  here.install("pi");
  expect(here.json("pi/settings.json").packages).toEqual(["npm:other", here.place.packageDir]);
});

test("outside a project, only the user's set-up is possible", () => {
  const here = machine({}, { root: undefined });
  expect(() => here.install("codex")).toThrow("no project");
  expect(() => here.install("agents-md", true)).toThrow("belongs to a project");
  expect(here.install("codex", true).steps).toEqual([expect.stringContaining("trust engram's hooks")]);
});
