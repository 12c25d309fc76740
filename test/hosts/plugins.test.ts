import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Bridge } from "../../src/hosts/plugins/bridge.ts";
import opencode from "../../src/hosts/plugins/opencode.ts";
import { entryFiles, entryText } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { PLUGINS, pluginProject } from "./plugged.ts";

const RULES = entryFiles([
  { title: "Use pnpm", guard: { command: "npm install", level: "block" } },
  { title: "Deploys need a second pair of eyes", guard: { command: "make deploy", level: "ask" } },
]);

function project() {
  const made = pluginProject();
  made.add("Amounts are integer cents");
  made.add("--scope", "personal", "I like tabs");
  return made;
}

test("the digest holds still until an entry is written by a tool or the command", async () => {
  const { root, add } = project();
  const hooks = await opencode.server({ directory: root });
  const digest = async () => {
    const system = [];
    await hooks["experimental.chat.system.transform"]({ sessionID: "s" }, { system });
    return system.join();
  };
  const first = await digest();
  expect(first).toContain("I like tabs");
  add("Dates are UTC");
  expect(await digest()).toBe(first);
  const call = { sessionID: "s", tool: "bash", callID: "c", args: { command: "engram add x" } };
  await hooks["tool.execute.after"](call, { output: "" });
  expect(await digest()).toContain("Dates are UTC");
  await hooks.tool.engram_add.execute({ title: "Use pnpm" });
  expect(await digest()).toContain("Use pnpm");
  await expect(hooks.tool.engram_search.execute({ query: 5 })).rejects.toThrow("query must be of type string");
});

test("OpenCode gets the skills as commands, unless the user has one of that name", async () => {
  const config = { command: { "engram-curate": { template: "Mine" } } };
  await (await opencode.server({ directory: pluginProject().root })).config(config);
  expect(config.command).toMatchObject({
    "engram-curate": { template: "Mine" },
    "engram-distil": { template: expect.stringContaining("Turn a conversation") },
  });
});

test("OpenClaw never sees personal memory, though personal rules bind it", async () => {
  const { root, home, add } = project();
  const id = add("--scope", "personal", "--guard", "make spaces", "I like tabs a lot");
  writeFiles(home, { "guard.json": '{ "rules": { "mine": { "command": "make wide", "reason": "I like tabs" } } }' });
  const { tools, prompt, before } = await PLUGINS.openclaw(root);
  const refusals = [await before("exec", { command: "make spaces" }), await before("exec", { command: "make wide" })];
  expect(refusals).toEqual([expect.stringContaining("[personal]"), expect.stringContaining("[mine]")]);
  const seen = JSON.stringify([
    refusals,
    await prompt("I like tabs"),
    await tools.engram_search.execute("c", { query: "tabs OR cents", scope: "all" }),
    await tools.engram_context.execute("c", { scope: "personal" }),
  ]);
  expect(seen).toContain("integer cents");
  for (const secret of ["I like tabs", id]) expect(seen).not.toContain(secret);
  expect(tools.engram_add.parameters.properties).not.toHaveProperty("scope");
});

test("OpenClaw's tools answer the same whatever is in personal memory, the inbox and the journal", async () => {
  const answers = async (withPrivate) => {
    const { root, home, write, ok } = pluginProject();
    write(entryFiles([{ title: "Amounts are integer cents" }]));
    writeFiles(root, { "CLAUDE.md": "## Tabs\n\nI like tabs.\n" });
    if (withPrivate) {
      writeFiles(join(home, "engrams"), entryFiles([{ id: "0042", scope: "personal" }]));
      ok("ingest", "CLAUDE.md", "--accept", "--scope", "personal");
      ok("ingest", "-", "--as", "text", { input: "A private thought." });
      for (const day of [1, 2, 3]) {
        const message = { role: "user", content: "Please run the linter before you commit anything." };
        const record = { sessionId: `s${day}`, type: "user", timestamp: `2026-01-0${day}T00:00:00Z`, message };
        ok("ingest", "-", "--as", "transcript", { input: `${JSON.stringify(record)}\n` });
      }
    }
    const { tools } = await PLUGINS.openclaw(root);
    const seen = [];
    for (const [name, input] of [
      ["show", { id: "0042" }],
      ["edit", { id: "0042", title: "New" }],
      ["edit", { id: "0001", supersedes: "0042" }],
      ["add", { title: "New", supersedes: "0042" }],
      ["add", { title: "New", related: ["0042"] }],
      ["search", { query: "" }],
      ["context", {}],
      ["status", {}],
      ["curate", {}],
      ["ingest", { path: "CLAUDE.md" }],
    ]) {
      seen.push(await tools[`engram_${name}`].execute("c", input).catch(({ message }) => message));
    }
    return seen;
  };
  expect(await answers(true)).toEqual(await answers(false));
});

test("OpenClaw does not put a personal note into the project", async () => {
  const { root, json } = project();
  const { tools } = await PLUGINS.openclaw(root);
  await expect(tools.engram_add.execute("c", { title: "Mine", scope: "personal" })).rejects.toThrow("only project");
  expect(json("list").total).toBe(1);
});

test("a failure never reaches the host", async () => {
  const { root, run } = project();
  expect(await new Bridge("pi").prompt({ cwd: `${root}-gone`, id: "s" }, "hello")).toEqual({ digest: "" });
  expect(run("doctor").stdout).toContain("is not a folder");
});

describe.each(Object.keys(PLUGINS))("%s", (host) => {
  test("refuses what a rule blocks, and what it cannot ask about", async () => {
    const { root, write } = pluginProject();
    write(RULES);
    const { before, shell } = await PLUGINS[host](root);
    expect(await before(shell, { command: "cd web && npm install" })).toContain("Use pnpm");
    expect(await before(shell, { command: "make deploy" })).toContain("second pair of eyes");
    expect(await before("write", { path: ".engram/guard.json", content: "{}" })).toContain("guard-self");
    expect(await before(shell, { command: "pnpm install" })).toBeUndefined();
  });

  test("asks for another turn while its own file is broken, but never twice in a row", async () => {
    const { root, entries, write } = pluginProject();
    const { before, stop } = await PLUGINS[host](root);
    write({ "0002-theirs.md": "no header" });
    expect(await stop()).toBeUndefined();
    await before("write", { path: join(entries, "0001-a.md"), content: "no header" });
    write({ "0001-a.md": "no header" });
    if (host !== "openclaw") expect(await stop("interrupted")).toBeUndefined();
    expect(await stop()).toContain("0001-a.md");
    expect(await stop()).toBeUndefined();
    expect(await stop()).toContain("0001-a.md");
    await stop();
    write({ "0001-a.md": entryText({}) });
    expect(await stop()).toBeUndefined();
  });

  test("renews the digest and delivers bodies again after compaction", async () => {
    const { root, write } = pluginProject();
    const body = `${"The relay pins the old one. ".repeat(12)}\n\nRun quillfeather first.`;
    write(entryFiles([{ title: "Certificates", triggers: ["rotate"], body }]));
    const { prompt, compact } = await PLUGINS[host](root);
    expect(await prompt("rotate it")).toContain("quillfeather");
    write(entryFiles([{ id: "0002", title: "Dates are UTC" }]));
    expect(await prompt("rotate it")).not.toMatch(/quillfeather|Dates are UTC/);
    await compact();
    expect(await prompt("rotate it")).toMatch(/Dates are UTC.*quillfeather/s);
  });
});

test("Pi lets the person answer an ask, but not a block", async () => {
  const { root, write } = pluginProject();
  write(RULES);
  const confirm = vi.fn().mockResolvedValueOnce(false).mockResolvedValue(true);
  const { before } = await PLUGINS.pi(root, { confirm });
  expect(await before("bash", { command: "make deploy" })).toContain("second pair of eyes");
  expect(await before("bash", { command: "make deploy" })).toBeUndefined();
  expect(await before("bash", { command: "npm install" })).toContain("Use pnpm");
  expect(confirm).toHaveBeenCalledTimes(2);
});
