import { contextTool, searchTool } from "../../operations/tools/reading.ts";
import { TOOL_GUIDANCE } from "../../operations/tools/table.ts";
import { Bridge, type Seat } from "./bridge.ts";
import { toolDefinition } from "./tool-definition.ts";

interface Context {
  cwd: string;
  hasUI: boolean;
  ui: { confirm(title: string, message: string): Promise<boolean>; notify(message: string, type: string): void };
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
}

interface Events {
  before_agent_start: { prompt: string; systemPromptOptions: { sections: Record<string, string> } };
  session_compact: unknown;
  session_shutdown: unknown;
  tool_call: { toolName: string; input: unknown };
  tool_result: { toolName: string; input: unknown; isError: boolean; content: { type: string; text?: string }[] };
  agent_end: { messages: { stopReason?: string }[] };
}

/** The part of Pi's extension API that engram uses. */
interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerTool(tool: object): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: Context): unknown },
  ): void;
  sendMessage(message: object, options?: object): void;
}

export default function engram(pi: Pi): void {
  const bridge = new Bridge("pi");
  const message = (content: string, display: boolean) => ({ customType: "engram", content, display });

  for (const tool of bridge.tools) {
    const run = (input: unknown, _signal: unknown, _onUpdate: unknown, context: Context) =>
      bridge.run(tool, seatOf(context), input);
    pi.registerTool(toolDefinition(tool, run));
  }
  pi.registerCommand("engram", {
    description: "Show the memory digest, or search it: /engram <words>",
    async handler(args, context) {
      const [query, seat] = [args.trim(), seatOf(context)];
      const { text } = await (query ? bridge.run(searchTool, seat, { query }) : bridge.run(contextTool, seat, {}));
      pi.sendMessage(message(text, true));
    },
  });

  pi.on("before_agent_start", async (event, context) => {
    const { digest, recalled } = await bridge.prompt(seatOf(context), event.prompt);
    event.systemPromptOptions.sections.engram = `${TOOL_GUIDANCE}\n${digest}`;
    return recalled ? { message: message(recalled, false) } : undefined;
  });
  pi.on("session_compact", (_, context) => bridge.compacted(seatOf(context)));
  pi.on("session_shutdown", (_, context) => bridge.end(seatOf(context)));
  pi.on("tool_call", async ({ toolName, input }, context) => {
    const verdict = await bridge.beforeTool(seatOf(context), toolName, input);
    if (!verdict) return undefined;
    const { action, reason } = verdict;
    if (action === "warn") return context.ui.notify(reason, "warning");
    const approved = action === "ask" && context.hasUI && (await context.ui.confirm("Allow this?", reason));
    return approved ? undefined : { block: true, reason };
  });
  pi.on("tool_result", async ({ toolName, input, isError, content }, context) => {
    const error = isError ? content.map(({ text }) => text).join("\n") : undefined;
    const text = await bridge.afterTool(seatOf(context), toolName, input, { error });
    return text ? { content: [...content, { type: "text", text }] } : undefined;
  });
  pi.on("agent_end", async ({ messages }, context) => {
    if (messages.at(-1)?.stopReason === "aborted") return;
    const work = await bridge.stop(seatOf(context));
    if (work) pi.sendMessage(message(work, true), { triggerTurn: true, deliverAs: "followUp" });
  });
}

function seatOf({ cwd, sessionManager }: Context): Seat {
  return { cwd, id: sessionManager.getSessionId(), transcriptPath: sessionManager.getSessionFile() };
}
