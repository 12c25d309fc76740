import { type JsonObject, objectOf, objectsOf, textOf } from "../json.ts";
import { type Turn, turnOfMessage } from "./turn.ts";

/** Each host's row gives the message in a record of its shape. No row needs an earlier line, so reading can resume. */
const MESSAGE_READERS: Record<string, (record: JsonObject) => unknown> = {
  // A subagent's "user" is another agent.
  claudeCodeAndPi: ({ message, isMeta, isCompactSummary, isSidechain }) =>
    isMeta || isCompactSummary || (isSidechain && objectOf(message).role === "user") ? undefined : message,
  codex: ({ type, payload }) => (type === "event_msg" ? codexEvent(objectOf(payload)) : codexCall(objectOf(payload))),
  gemini: ({ type, content, displayContent, toolCalls }) => {
    if (type === "user") return { role: "user", content: displayContent ?? content };
    if (type !== "gemini") return undefined;
    const calls = objectsOf(toolCalls).map((call) => ({ ...call, type: "toolCall" }));
    return { role: "assistant", content: [{ text: content }, ...objectsOf(content), ...calls] };
  },
};

export function turnOf(record: JsonObject): Turn | undefined {
  for (const messageIn of Object.values(MESSAGE_READERS)) {
    const message = messageIn(record);
    if (message) return turnOfMessage(message, textOf(record.timestamp) || undefined);
  }
  return undefined;
}

/** Events hold what was typed, while the messages that went to the model also hold AGENTS.md. */
function codexEvent({ type, item, message }: JsonObject): unknown {
  const { type: kind = type, content = message } = type === "item_completed" ? objectOf(item) : {};
  if (kind === "UserMessage" || kind === "user_message") return { role: "user", content };
  return kind === "AgentMessage" || kind === "agent_message" ? { role: "assistant", content } : undefined;
}

function codexCall(payload: JsonObject): unknown {
  const isCall = payload.type === "function_call" || payload.type === "custom_tool_call";
  return isCall ? { role: "assistant", content: [{ ...payload, type: "toolCall" }] } : undefined;
}
