import { expect, onTestFinished, test, vi } from "vitest";
import { Bridge } from "../../src/hosts/plugins/bridge.ts";
import openclaw from "../../src/hosts/plugins/openclaw.ts";
import opencode from "../../src/hosts/plugins/opencode.ts";
import { newProject } from "../support/engram.ts";

function project() {
  const made = newProject();
  vi.stubEnv("ENGRAM_HOME", made.home);
  onTestFinished(() => void vi.unstubAllEnvs());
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

test("OpenClaw never sees personal memory", async () => {
  const context = { sessionId: "s", workspaceDir: project().root };
  const [handlers, tools] = [{}, {}];
  openclaw.register({
    on: (name, handler) => Object.assign(handlers, { [name]: handler }),
    registerTool: (factory, { name }) => Object.assign(tools, { [name]: factory(context) }),
  });
  const seen = JSON.stringify([
    await handlers.before_prompt_build({ prompt: "I like tabs" }, context),
    await tools.engram_search.execute("c", { query: "tabs OR cents", scope: "all" }),
    await tools.engram_context.execute("c", { scope: "personal" }),
  ]);
  expect(seen).toContain("integer cents");
  expect(seen).not.toContain("I like tabs");
  expect(tools.engram_add.parameters.properties).not.toHaveProperty("scope");
});

test("a failure never reaches the host", async () => {
  const { root, run } = project();
  expect(await new Bridge("pi").prompt({ cwd: `${root}-gone`, id: "s" }, "hello")).toEqual({ digest: "" });
  expect(run("doctor").stdout).toContain("is not a folder");
});
