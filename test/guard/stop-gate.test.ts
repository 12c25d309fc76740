import { join } from "node:path";
import { expect, test } from "vitest";
import { entryText } from "../support/engram.ts";
import { hookedProject } from "./hooked.ts";

const BROKEN = entryText({ type: "opinion" });
const SECRET = entryText({ body: `token: ${["ghp", "R8mK2vQx7LpZ4nWc9TbY3hJd6FsA1eGu5XoN"].join("_")}` });

function writing(profile) {
  const project = hookedProject();
  if (profile) project.ok("config", "set", "profile", profile);
  const call = (content) => ({ file_path: join(project.entries, "0001-a.md"), content });
  /** Goes through a host's whole Write call, and gives what the agent is told after it. */
  const agentWrites = (content, more) => {
    project.before("Write", call(content), more);
    project.write({ "0001-a.md": content });
    const after = project.send({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input: call(content) });
    return after.hookSpecificOutput?.additionalContext;
  };
  return { ...project, call, agentWrites };
}

test("an agent is told of a broken file at once, and gets one more turn until it is mended", () => {
  const { agentWrites, stop } = writing();
  expect(agentWrites(BROKEN, { agent_id: "sub" })).toContain("field_invalid");
  expect(stop()).toEqual({ decision: "block", reason: expect.stringContaining("0001-a.md:4") });
  expect(stop(true)).toEqual({});
  expect(agentWrites(entryText({}))).toBeUndefined();
  expect(stop()).toEqual({});
});

test("a file that someone else broke is no evidence, until a command changes it", () => {
  const { write, before, call, bash, stop } = writing();
  write({ "0001-a.md": BROKEN, "0002-b.md": "no header" });
  before("Write", call("refused by the user"));
  expect(stop()).toEqual({});
  bash("sed -i s/a/b/ .engram/engrams/0002*.md");
  write({ "0002-b.md": "no hebder at all" });
  expect(stop().reason).toMatch(/^[^\n]*\n[^\n]*0002-b\.md[^\n]*$/);
});

test.each([
  ["balanced", "deny", ["decision", "reason"]],
  ["autonomous", "warn", ["systemMessage"]],
  ["minimal-stop", "allow", ["decision", "reason"]],
  ["context-only", "allow", []],
])("under %s a secret gets %s, and the stop has %j", (profile, action, keys) => {
  const { before, call, agentWrites, stop } = writing(profile);
  const verdict = before("Write", call(SECRET));
  expect(verdict.action).toBe(action);
  expect(verdict.reason ?? "").not.toContain("R8mK");
  agentWrites(BROKEN);
  expect(Object.keys(stop())).toEqual(keys);
});

test("the strict gate asks only for the task that this conversation opened", () => {
  const { ok, bash, stop } = writing();
  ok("task", "add", "Someone else's");
  bash('engram task add "Port the importer"');
  const id = ok("task", "add", "Port the importer").trim();
  expect(stop()).toEqual({});
  ok("config", "set", "profile", "hardened-exec");
  expect(stop().reason).toContain(id);
  ok("task", "done", id);
  expect(stop()).toEqual({});
});
