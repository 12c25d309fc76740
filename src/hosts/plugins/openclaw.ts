import { TOOL_GUIDANCE } from "../../operations/tools/table.ts";
import { Bridge, type Seat } from "./bridge.ts";
import { toolDefinition } from "./tool-definition.ts";

interface Context {
  sessionId?: string;
  workspaceDir?: string;
}

interface Events {
  before_prompt_build: { prompt: string };
  after_compaction: unknown;
  before_tool_call: { toolName: string; params: unknown };
  after_tool_call: { toolName: string; params: unknown; error?: string };
  before_agent_finalize: { messages?: unknown[]; lastAssistantMessage?: string };
  session_end: unknown;
}

/** The part of OpenClaw's plugin API that engram uses. */
interface Api {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerTool(factory: (context: Context) => object, options: { name: string }): void;
}

const MOST_SESSIONS = 1000;

// Outside `register`, which runs more than once in a process. Other people read these chats, so nothing is personal.
const bridge = new Bridge("openclaw", { projectOnly: true });
const folders = new Map<string | undefined, string>();

function register(api: Api): void {
  for (const tool of bridge.tools) {
    const factory = (context: Context) => toolDefinition(tool, (input) => bridge.run(tool, seatOf(context), input));
    api.registerTool(factory, { name: tool.name });
  }
  api.on("before_prompt_build", async ({ prompt }, context) => {
    const { digest, recalled } = await bridge.prompt(seatOf(context), prompt);
    return { appendSystemContext: digest ? `${TOOL_GUIDANCE}\n${digest}` : undefined, prependContext: recalled };
  });
  api.on("after_compaction", (_, context) => bridge.compacted(seatOf(context)));
  api.on("session_end", (_, context) => bridge.end(seatOf(context)));
  api.on("before_tool_call", async ({ toolName, params }, context) => {
    const verdict = await bridge.beforeTool(seatOf(context), toolName, params);
    return verdict && verdict.action !== "warn" ? { block: true, blockReason: verdict.reason } : undefined;
  });
  api.on("after_tool_call", async ({ toolName, params, error }, context) => {
    // This event cannot add to the tool's result.
    await bridge.afterTool(seatOf(context), toolName, params, { error }, false);
  });
  api.on("before_agent_finalize", async (event, context) => {
    const spoken = { reply: event.lastAssistantMessage, messages: async () => event.messages };
    const reason = await bridge.stop(seatOf(context), spoken);
    return reason ? { action: "revise", reason } : undefined;
  });
}

/** Tool events do not name the workspace, so it is remembered from the prompt. */
function seatOf({ sessionId: id, workspaceDir }: Context): Seat {
  const cwd = workspaceDir ?? folders.get(id) ?? process.cwd();
  folders.delete(id);
  if (folders.set(id, cwd).size > MOST_SESSIONS) folders.delete(folders.keys().next().value);
  return { cwd, id };
}

export default { id: "engram", name: "engram", register };
