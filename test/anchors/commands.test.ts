import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { context, recall } from "../../src/operations/index.ts";
import { entryFiles } from "../support/engram.ts";
import { git, temporaryFolder } from "../support/folders.ts";
import { anchoredProject, net } from "./project.ts";
import { commit } from "./repository.ts";

test("anchors are given, replaced and cleared, and a bad one is refused", async () => {
  const { json, run, code, files } = await anchoredProject();
  code({ "app.yml": "hosts: a, b\n" });
  const added = json("add", "Only `wait` may sleep", "--anchor", "app.yml::a, b", "--anchor", "net.ts#retry");
  expect(added.entry.anchors).toMatchObject([{ quote: "a, b" }, { symbol: "retry" }]);
  expect(added.suggestedAnchors).toEqual(["net.ts#wait"]);
  expect(json("edit", added.entry.id, "--anchor", "app.yml").warnings[0]).toContain("net.ts#retry");
  expect(json("edit", added.entry.id, "--clear-anchors").entry.anchors).toBeUndefined();

  const before = files();
  const [typo, personal] = [
    run("add", "x", "--anchor", "net.ts#retyr"),
    run("add", "x", "--anchor", "net.ts", "--scope", "personal"),
  ];
  expect(typo).toMatchObject({ status: 1, stderr: expect.stringContaining("net.ts#retry") });
  expect(personal).toMatchObject({ status: 1, stderr: expect.stringContaining("Only project entries") });
  expect(files()).toEqual(before);
});

test("a change is marked everywhere, with its diff, until the entry is verified", async () => {
  const { ok, json, run, code, found } = await anchoredProject();
  const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oRx"}`;
  code({ "net.ts": net(`4, "${token}\u001b[2J"`) });
  for (const args of [["context"], ["recall", "--path", "net.ts"], ["search", "retry"], ["show", "0001"]]) {
    expect(ok(...args)).toContain("code changed");
    const result = json(...args);
    expect((result.results?.[0] ?? result).anchorState).toBe("changed");
  }
  for (const command of ["check", "review"]) {
    const text = ok(command);
    expect(text).toMatch(/anchor_changed.*- {2}return run\(3\).*\+ {2}return run\(4.*engram verify 0001/s);
    for (const raw of [token, "\u001b"]) expect(text).not.toContain(raw);
  }
  expect(run("check", "--fail-on", "anchor_changed").status).toBe(1);
  expect(json("verify", "0001").verified).toEqual(["net.ts#retry"]);
  expect(found()).toEqual([]);

  code({ "net.ts": "" });
  expect(found()).toEqual(["0001 anchor_missing"]);
  expect(run("verify", "0001").status).toBe(1);
  ok("edit", "0001", "--status", "archived");
  expect(found()).toEqual([]);
});

test("marks stay within the byte budgets", async () => {
  const { write, anchors, code, workspace } = await anchoredProject();
  write(entryFiles(Array(200).fill({ title: "Retry three times", body: "Because. ".repeat(100), anchors })));
  code({ "net.ts": net(4) });
  const opened = await workspace();
  for (const [{ text, results }, bytes] of [
    [await context(opened, {}), 8000],
    [await context(opened, { query: "retry", tokens: 400 }), 1200],
    [await recall(opened, { paths: ["net.ts"] }), 1500],
  ]) {
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(bytes);
    expect(text.match(/code changed/g)).toHaveLength(results.length);
  }
});

test("--fix follows a rename, but not where a shallow clone cannot tell it from a copy", async () => {
  const { root, run, json, code, found } = await anchoredProject();
  code({ "copy.ts": net() });
  commit(root);
  git(root, "mv", "net.ts", "http.ts");
  commit(root);
  const cwd = temporaryFolder();
  git(cwd, "clone", "--depth=1", pathToFileURL(root).href, ".");
  expect(json("check", "--fix", { cwd })).toMatchObject({
    fixed: [],
    diagnostics: [{ code: "anchor_moved", message: expect.stringContaining("is ambiguous") }],
  });
  expect(run("verify", "0001", { cwd }).status).toBe(1);

  expect(found()).toEqual(["0001 anchor_moved"]);
  expect(json("check", "--fix")).toMatchObject({
    fixed: [{ message: "followed its code to http.ts" }],
    diagnostics: [],
  });
});

test("in a shallow clone, a file's other anchors settle which copy is the renamed one, and its name is a hint", async () => {
  const { root, run, json, code, add } = await anchoredProject();
  code({ "nets.ts": net().split("export function wait")[0] });
  commit(root);
  const shallow = () => {
    commit(root);
    const cwd = temporaryFolder();
    git(cwd, "clone", "--depth=1", pathToFileURL(root).href, ".");
    return { cwd };
  };
  code({ "lib/net.ts": net() });
  git(root, "rm", "net.ts");
  expect(run("check", shallow()).stdout).toContain("has probably moved to lib/net.ts");

  code({ "net.ts": net() });
  add("Waiting is free", "--anchor", "net.ts#wait");
  rmSync(join(root, "net.ts"));
  git(root, "mv", "lib/net.ts", "lib/http.ts");
  const followed = { message: "followed its code to lib/http.ts" };
  expect(json("check", "--fix", shallow())).toMatchObject({ fixed: [followed, followed], diagnostics: [] });
});

test("verify stores a quote as it now reads, unless that is a secret", async () => {
  const { json, run, add, code, found } = await anchoredProject();
  code({ "app.yml": "timeout: 30\ntoken: ghp_\n" });
  const [timeout, token] = ["timeout: 30", "token: ghp_"].map((text) =>
    add("-t", text.slice(0, 5), "--anchor", `app.yml::${text}`),
  );
  code({ "app.yml": `timeout: 300\ntoken: ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oRx"}\n` });
  expect(json("verify", timeout)).toMatchObject({
    verified: ["app.yml::timeout: 300"],
    entry: { anchors: [{ quote: "timeout: 300" }] },
  });
  expect(run("verify", token)).toMatchObject({ status: 1, stderr: expect.stringContaining("secret") });
  expect(found()).toEqual([`${token} anchor_changed`]);

  // Past the longest word that a quote grows by.
  code({ "app.yml": `timeout: 3${"0".repeat(300)}\n` });
  json("verify", timeout);
  expect(found()).toEqual([`${token} anchor_missing`]);
});

test("impact lists users and the entries tied to them, within its limit", async () => {
  const { json, code } = await anchoredProject([
    { title: "Jobs are idempotent", appliesTo: ["jobs/**"] },
    { title: "Unrelated", appliesTo: ["ui/**"] },
  ]);
  const user = 'import { retry } from "../net.ts";\nexport function sync() { retry(1); }\n';
  code({ "jobs/a.ts": user, "jobs/b.ts": user });
  expect(json("impact", "retry")).toMatchObject({
    text: expect.stringContaining("by syntax, not types"),
    definitions: [{ path: "net.ts", line: 1 }],
    callers: [{ path: "jobs/a.ts", symbol: "sync" }, { path: "jobs/b.ts" }],
    results: [{ id: "0001" }, { id: "0002" }],
  });
  expect(json("impact", "net.ts#wait").results).toEqual([]);
  expect(json("impact", "net.ts", "-n", "1").omitted).toMatchObject({ importers: 1, results: 1 });
});

test("an agent is told once of what its own edit made stale", async () => {
  const { root, ok, code } = await anchoredProject();
  const after = (session_id, tool_name, tool_input = { file_path: join(root, "net.ts") }) =>
    ok("hook", "claude", {
      input: JSON.stringify({ hook_event_name: "PostToolUse", cwd: root, session_id, tool_name, tool_input }),
    });
  expect(after("shell", "Read")).toContain("Retry three times");
  code({ "net.ts": `// A comment\n${net()}` });
  expect(after("editor", "Edit")).not.toContain("your edit");
  code({ "net.ts": net(4) });
  expect(after("editor", "Edit")).toMatch(/your edit.*net.ts#retry has changed.*verify 0001.*--supersedes/s);
  expect(after("unread", "Write")).toContain("your edit");
  expect(after("shell", "Bash", { command: "ls" })).toBe("");
  expect(after("shell", "Bash", { command: "sed -i s/3/4/ net.ts" })).toContain("your edit");
  expect(after("later", "Read")).toContain("code changed");
  expect(after("later", "Edit")).toBe("");
  rmSync(join(root, "net.ts"));
  expect(after("editor", "Edit")).toBe("");
});

test("the strict stop gate holds a conversation to what its subagent made stale", async () => {
  const { root, ok, code } = await anchoredProject();
  const hook = (event) => ok("hook", "claude", { input: JSON.stringify({ cwd: root, session_id: "s", ...event }) });
  const stop = () => hook({ hook_event_name: "Stop" });
  code({ "net.ts": net(4) });
  hook({ hook_event_name: "PostToolUse", agent_id: "a", tool_name: "Edit", tool_input: { file_path: "net.ts" } });
  expect(stop()).toBe("");
  ok("config", "set", "profile", "hardened-exec");
  expect(JSON.parse(stop()).reason).toContain("engram verify 0001");
  ok("verify", "0001");
  expect(stop()).toBe("");
});
