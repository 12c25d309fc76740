import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EngramError } from "../../src/errors.ts";
import { readHookCall } from "../../src/hosts/hook-call.ts";
import { HOOK_HOSTS } from "../../src/hosts/hook-hosts.ts";

const read = (host, stdin) => readHookCall(stdin, { host, global: false, userHome: process.env.HOME, env: {} });
const inProject = (name) => resolve("/work/project", name);

/** Recorded from the clients that test/real-hosts pins. Cursor's follow its documentation instead. */
function replay(host) {
  const lines = readFileSync(new URL(`payloads/${host}.jsonl`, import.meta.url), "utf8").trim();
  return lines.split("\n").flatMap((line) => read(host, line) ?? []);
}
const eventsOf = (host, kind) => replay(host).flatMap(({ event }) => (event.kind === kind ? [event] : []));
const answer = (host, kind, reply) => {
  const stdout = replay(host)
    .find(({ event }) => event.kind === kind)
    .stdout(reply);
  return stdout && JSON.parse(stdout);
};

describe.each(Object.keys(HOOK_HOSTS))("%s", (host) => {
  test("every event names one conversation and its folder", () => {
    const events = replay(host).map(({ event }) => event);
    expect(new Set(events.map((event) => event.conversationId)).size).toBe(1);
    expect(events[0]).toMatchObject({ kind: "start", resumed: false, conversationId: expect.any(String) });
    expect(events.at(-1)).toMatchObject({ kind: "end", transcriptPath: expect.stringMatching(/\.jsonl$/) });
    expect(new Set(events.map((event) => event.cwd))).toEqual(new Set(["/work/project"]));
    expect(eventsOf(host, "prompt")[0].prompt).toBe("hello");
    expect(eventsOf(host, "stop").map((event) => event.repeat)).toEqual([false, true]);
  });

  test("commands and writes are normalised", () => {
    const tools = eventsOf(host, "before-tool").map((event) => event.tool);
    expect(tools[0].shell).toMatchObject({ command: "echo hi", cwd: inProject("") });
    const writes = tools.flatMap((tool) => tool.writes);
    expect(writes).toContainEqual({ path: inProject("b.txt"), action: "create", text: "hello\n" });
  });

  test("an empty answer prints nothing", () => {
    expect(new Set(replay(host).map((call) => call.stdout({ context: "", anotherTurn: "" })))).toEqual(new Set([""]));
  });

  test("a warning decides nothing, and a block only acts before a tool", () => {
    const decision = /"(permission|permissionDecision|decision)"/;
    for (const { event, stdout } of replay(host)) {
      expect(stdout({ verdict: { action: "warn", reason: "why" } })).not.toMatch(decision);
      expect(decision.test(stdout({ verdict: { action: "block", reason: "why" } }))).toBe(event.kind === "before-tool");
    }
  });

  test("fields of any type never crash the reader", () => {
    const keys = ["cwd", "prompt", "tool_input", "tool_response", "tool_output", "workspace_roots", "loop_count"];
    const payloads = fc.record({
      ...Object.fromEntries(keys.map((key) => [key, fc.jsonValue()])),
      hook_event_name: fc.constantFrom(...Object.keys(HOOK_HOSTS[host].events)),
      tool_name: fc.constantFrom("Bash", "Shell", "Write", "apply_patch", "replace", "constructor", 5),
    });
    fc.assert(
      fc.property(payloads, (payload) => {
        expect(read(host, JSON.stringify(payload)).event.cwd).toEqual(expect.any(String));
      }),
    );
  });
});

test.each(["claude", "gemini", "cursor"])("%s reports only the failed command's error, and reads", (host) => {
  const after = eventsOf(host, "after-tool");
  expect(after.flatMap((event) => event.error ?? [])).toEqual([
    expect.stringContaining("cannot access 'missing-file'"),
  ]);
  expect(after.flatMap((event) => event.tool.reads)).toEqual([inProject("a.txt")]);
});

test("Codex gives a command's output without saying that it failed", () => {
  const event = eventsOf("codex", "after-tool")[1];
  expect([event.error, event.output]).toEqual([undefined, expect.stringContaining("cannot access")]);
});

test.each(["claude", "codex"])("%s tells a subagent's events from its parent's", (host) => {
  const [{ agentId }] = eventsOf(host, "subagent-start");
  expect(new Set(eventsOf(host, "before-tool").map((event) => event.agentId))).toEqual(new Set([undefined, agentId]));
});

test("compaction takes context in Claude Code but not in Cursor", () => {
  expect(eventsOf("claude", "start").map((event) => event.resumed)).toEqual([false, true]);
  expect(answer("claude", "compaction", { context: "digest" })).toEqual({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: "digest" },
  });
  expect(answer("cursor", "compaction", { context: "digest" })).toBe("");
});

const preToolUse = (permissionDecision) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason: "why" },
});
const ask = { verdict: { action: "ask", reason: "why" } };

test.each([
  ["claude", "before-tool", ask, preToolUse("ask")],
  ["codex", "before-tool", ask, preToolUse("deny")],
  ["gemini", "before-tool", ask, { decision: "deny", reason: "why" }],
  ["cursor", "before-tool", ask, { permission: "deny", user_message: "why", agent_message: "why" }],
  ["claude", "stop", { anotherTurn: "go", context: "lost" }, { decision: "block", reason: "go" }],
  ["codex", "stop", { anotherTurn: "go" }, { decision: "block", reason: "go" }],
  ["gemini", "stop", { anotherTurn: "go" }, { decision: "deny", reason: "go" }],
  ["cursor", "stop", { anotherTurn: "go" }, { followup_message: "go" }],
  ["claude", "prompt", { anotherTurn: "would drop the prompt" }, ""],
  [
    "gemini",
    "prompt",
    { context: "a" },
    { hookSpecificOutput: { hookEventName: "BeforeAgent", additionalContext: "a" } },
  ],
  ["cursor", "prompt", { context: "a" }, { continue: true, additional_context: "a" }],
])("%s at %s answers %j", (host, kind, reply, expected) => {
  expect(answer(host, kind, reply)).toEqual(expected);
});

test("Gemini's prompt loses the context that the start hook gave", () => {
  const prompt = "<hook_context>&lt;notes&gt; digest</hook_context>\n\nfix the <b> tag";
  expect(read("gemini", JSON.stringify({ hook_event_name: "BeforeAgent", prompt })).event.prompt).toBe(
    "fix the <b> tag",
  );
});

test("Cursor's byte-order marks and Windows roots are read", () => {
  const payload = JSON.stringify({ hook_event_name: "sessionStart", workspace_roots: ["/c:/work"] });
  expect(read("cursor", `\ufeff\ufeff${payload}\r\n`).event.cwd).toBe("c:/work");
});

test("unknown events are ignored, and input that is no event is an error", () => {
  for (const name of ["PreCompress", "toString"])
    expect(read("gemini", `{"hook_event_name":"${name}"}`)).toBeUndefined();
  for (const stdin of ["", "{", "null", "[]", "{}"]) expect(() => read("claude", stdin)).toThrow(EngramError);
});
