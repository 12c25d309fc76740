import * as z from "zod/mini";
import { TOOL_GUIDANCE } from "../../operations/tools/table.ts";
import type { Tool } from "../../operations/tools/tool.ts";
import { SKILLS } from "../../setup/skills.ts";
import { uniqueWord } from "../../store/scratch.ts";
import { Bridge, type Seat } from "./bridge.ts";

/** The part of OpenCode's plugin API that engram uses. */
interface PluginInput {
  directory: string;
  client: {
    session: {
      promptAsync(request: object): Promise<unknown>;
      messages(request: object): Promise<{ data?: unknown[] }>;
    };
  };
}

interface InSession {
  sessionID?: string;
  info?: { id?: string; parentID?: string };
}

interface Message {
  message: { id: string };
  parts: { type: string; text?: string; synthetic?: boolean; [key: string]: unknown }[];
}

async function server({ directory, client }: PluginInput) {
  const bridge = new Bridge("opencode");
  const seatOf = ({ sessionID }: InSession): Seat => ({ cwd: directory, id: sessionID });
  /** A warning cannot be given before a tool runs, so it waits for the result. */
  const warnings = new Map<string, string>();
  /** Sessions whose turn failed or was interrupted, and that must not be given another. */
  const broken = new Set<string | undefined>();
  const sessions = new Set<string | undefined>();
  /** A subagent's "user" is another agent, so its session is not captured. */
  const subagents = new Set<string | undefined>();
  const messagesOf = async ({ sessionID: id }: InSession) =>
    subagents.has(id) ? undefined : (await client.session.messages({ path: { id } })).data;
  const tools = bridge.tools.map((tool) => {
    const execute = async (input: unknown, context: InSession = {}) =>
      (await bridge.run(tool, seatOf(context), input)).text;
    return [tool.name, { description: tool.description, args: argsOf(tool), execute }];
  });
  return {
    tool: Object.fromEntries(tools),
    async config(config: { command?: Record<string, unknown> }) {
      config.command ??= {};
      for (const { name, description, text } of SKILLS) config.command[name] ??= { description, template: text };
    },
    async "experimental.chat.system.transform"(input: InSession, { system }: { system: string[] }) {
      system.push(`${TOOL_GUIDANCE}\n${await bridge.digest(seatOf(input))}`);
    },
    async "chat.message"(input: InSession, { message, parts }: Message) {
      sessions.add(input.sessionID);
      const typed = parts.flatMap(({ type, text, synthetic }) => (type === "text" && !synthetic && text) || []);
      const { recalled: text } = await bridge.prompt(seatOf(input), typed.join("\n"));
      const place = { id: `prt_${uniqueWord()}`, sessionID: input.sessionID, messageID: message.id };
      if (text) parts.push({ ...place, type: "text", text, synthetic: true });
    },
    async "tool.execute.before"(input: InSession & { tool: string; callID: string }, { args }: { args: unknown }) {
      const verdict = await bridge.beforeTool(seatOf(input), input.tool, args);
      if (verdict?.action === "warn") warnings.set(input.callID, verdict.reason);
      else if (verdict) throw new Error(verdict.reason);
    },
    async "tool.execute.after"(
      input: InSession & { tool: string; callID: string; args: unknown },
      result: { output?: string; metadata?: { exit?: number } },
    ) {
      const { output, metadata } = result;
      const error = metadata?.exit ? output : undefined;
      const takesContext = typeof output === "string";
      const text = await bridge.afterTool(seatOf(input), input.tool, input.args, { error }, takesContext);
      if (takesContext) result.output = [output, warnings.get(input.callID), text].filter(Boolean).join("\n\n");
      warnings.delete(input.callID);
    },
    async dispose() {
      for (const sessionID of sessions) await bridge.end(seatOf({ sessionID }));
    },
    async event({ event: { type, properties } }: { event: { type: string; properties: InSession } }) {
      if (type === "session.created" && properties.info?.parentID) subagents.add(properties.info.id);
      if (type === "session.compacted") await bridge.compacted(seatOf(properties));
      if (type === "session.error") broken.add(properties.sessionID);
      if (type !== "session.idle" || broken.delete(properties.sessionID)) return;
      const text = await bridge.stop(seatOf(properties), { messages: () => messagesOf(properties) });
      const body = { parts: [{ type: "text", text, synthetic: true }] };
      if (text) await client.session.promptAsync({ path: { id: properties.sessionID }, body });
    },
  };
}

/** OpenCode reads a description from the schema object itself, where zod/mini does not keep it. */
function argsOf({ input }: Tool): Record<string, unknown> {
  const args = Object.entries(input.shape).map(([name, schema]) => [
    name,
    Object.assign(z.clone(schema), { description: z.globalRegistry.get(schema)?.description }),
  ]);
  return Object.fromEntries(args);
}

export default { id: "engram", server };
