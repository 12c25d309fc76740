import { randomUUID } from "node:crypto";
import { onTestFinished, vi } from "vitest";
import openclaw from "../../src/hosts/plugins/openclaw.ts";
import opencode from "../../src/hosts/plugins/opencode.ts";
import pi from "../../src/hosts/plugins/pi.ts";
import { newProject } from "../support/engram.ts";

/** A project for plugins that run in this process. The clock stands still, so a busy machine cuts no answer short. */
export function pluginProject() {
  const project = newProject();
  vi.stubEnv("ENGRAM_HOME", project.home);
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  return project;
}

/**
 * Each plugin behind a stand-in for its host. `before` gives the reason for a refusal, `prompt` all that the model
 * is given, and `stop` the work for another turn. Commands are judged, never run.
 */
export const PLUGINS = {
  async pi(cwd, { confirm } = {}) {
    const [handlers, sent, id] = [{}, [], randomUUID()];
    pi({
      on: (name, handler) => Object.assign(handlers, { [name]: handler }),
      registerTool() {},
      registerCommand() {},
      sendMessage: ({ content }, { triggerTurn }) => triggerTurn && sent.push(content),
    });
    const sessionManager = { getSessionId: () => id, getSessionFile: () => undefined };
    const context = { cwd, hasUI: Boolean(confirm), ui: { confirm }, sessionManager };
    return {
      shell: "bash",
      async before(toolName, input) {
        const answer = await handlers.tool_call({ toolName, input }, context);
        return answer?.block ? answer.reason : undefined;
      },
      async prompt(prompt) {
        const sections = {};
        const answer = await handlers.before_agent_start({ prompt, systemPromptOptions: { sections } }, context);
        return sections.engram + (answer?.message.content ?? "");
      },
      compact: () => handlers.session_compact({}, context),
      async stop(interrupted) {
        await handlers.agent_end({ messages: [{ stopReason: interrupted ? "aborted" : "stop" }] }, context);
        return sent.pop();
      },
    };
  },

  async opencode(directory) {
    const [sent, sessionID] = [[], randomUUID()];
    const promptAsync = async ({ path, body }) => path.id === sessionID && sent.push(body.parts[0].text);
    const hooks = await opencode.server({ directory, client: { session: { promptAsync } } });
    const emit = (type) => hooks.event({ event: { type, properties: { sessionID } } });
    return {
      shell: "bash",
      before: (tool, args) =>
        hooks["tool.execute.before"]({ sessionID, tool, callID: "c" }, { args }).catch(({ message }) => message),
      async prompt(text) {
        const [parts, system] = [[{ type: "text", text }], []];
        await hooks["chat.message"]({ sessionID }, { message: { id: "m" }, parts });
        await hooks["experimental.chat.system.transform"]({ sessionID }, { system });
        return system.join() + (parts[1]?.text ?? "");
      },
      compact: () => emit("session.compacted"),
      async stop(interrupted) {
        if (interrupted) await emit("session.error");
        await emit("session.idle");
        return sent.pop();
      },
    };
  },

  async openclaw(workspaceDir) {
    const [handlers, tools, context] = [{}, {}, { sessionId: randomUUID(), workspaceDir }];
    openclaw.register({
      on: (name, handler) => Object.assign(handlers, { [name]: handler }),
      registerTool: (factory, { name }) => Object.assign(tools, { [name]: factory(context) }),
    });
    return {
      shell: "exec",
      tools,
      async before(toolName, params) {
        const answer = await handlers.before_tool_call({ toolName, params }, context);
        return answer?.block ? answer.blockReason : undefined;
      },
      prompt: async (prompt) => Object.values(await handlers.before_prompt_build({ prompt }, context)).join(""),
      compact: () => handlers.after_compaction({}, context),
      async stop() {
        const answer = await handlers.before_agent_finalize({}, context);
        return answer?.action === "revise" ? answer.reason : undefined;
      },
    };
  },
};
