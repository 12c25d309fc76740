import { expect, test } from "vitest";
import { readHookCall } from "../../src/hosts/hook-call.ts";
import { machine } from "../setup/machine.ts";

const PLUGIN = { CLAUDE_PLUGIN_ROOT: "/plugin" };
const FROM_CURSOR = { hook_event_name: "sessionStart", cursor_version: "3.20.0" };

function call({ place }, host, { payload = { hook_event_name: "SessionStart" }, env = {}, global = false } = {}) {
  return readHookCall(JSON.stringify({ cwd: place.root, ...payload }), { host, global, env, userHome: place.userHome });
}

test.each([false, true])("the Claude plugin stands down for installed hooks (global: %s)", (global) => {
  const here = machine();
  expect(call(here, "claude", { env: PLUGIN }).event.kind).toBe("start");
  here.install("claude", global);
  expect(call(here, "claude", { env: PLUGIN })).toBeUndefined();
  expect(call(here, "claude").event.kind).toBe("start");
});

test("in Cursor, Claude's hook answers in Cursor's form until Cursor has its own", () => {
  const here = machine();
  here.install("claude");
  expect(call(here, "claude", { payload: FROM_CURSOR }).stdout({ context: "a" })).toBe('{"additional_context":"a"}\n');
  here.install("cursor");
  expect(call(here, "claude", { payload: FROM_CURSOR })).toBeUndefined();
  expect(call(here, "cursor", { payload: FROM_CURSOR }).event.kind).toBe("start");
});

test("Codex's project hook stands down for the user's", () => {
  const here = machine();
  here.install("codex");
  expect(call(here, "codex").event.kind).toBe("start");
  here.install("codex", true);
  expect(call(here, "codex")).toBeUndefined();
  expect(call(here, "codex", { global: true }).event.kind).toBe("start");
});

test("a cloned file cannot keep tool calls from the plugin", () => {
  const here = machine({ "project/.claude/settings.json": '{"note":"engram hook claude"}' });
  expect(call(here, "claude", { env: PLUGIN, payload: { hook_event_name: "PreToolUse" } }).event.kind).toBe(
    "before-tool",
  );
});
