import { type Fields, fieldsOf, firstText, objectsOf } from "../../text/json.ts";
import { type Turn, turnOfMessage } from "./turn.ts";

const CURSOR_QUERY = "<user_query>";

/** Each host's row gives the message in a record of its shape. No row needs an earlier line, so reading can resume. */
const MESSAGE_READERS: Record<string, (record: Fields) => unknown> = {
  cursor: ({ role, message }) => role && message && cursorMessage(role, fieldsOf(message).content),
  // A subagent's "user" is another agent.
  claudeCodeAndPi: ({ message, isMeta, isCompactSummary, isSidechain }) =>
    isMeta || isCompactSummary || (isSidechain && fieldsOf(message).role === "user") ? undefined : message,
  codex: ({ type, payload }) => (type === "event_msg" ? codexEvent(fieldsOf(payload)) : codexCall(fieldsOf(payload))),
  gemini: ({ type, content, displayContent, toolCalls }) => {
    if (type === "user") return { role: "user", content: displayContent ?? content };
    if (type !== "gemini") return undefined;
    const calls = objectsOf(toolCalls).map((call) => ({ ...call, type: "toolCall" }));
    return { role: "assistant", content: [{ text: content }, ...objectsOf(content), ...calls] };
  },
};

export function turnOf(record: Fields): Turn | undefined {
  for (const messageIn of Object.values(MESSAGE_READERS)) {
    const message = messageIn(record);
    if (message) return turnOfMessage(message, firstText(record.timestamp) || undefined);
  }
  return undefined;
}

/** Cursor wraps what was typed, and puts attached files and rules around it. */
function cursorMessage(role: unknown, content: unknown): unknown {
  if (role !== "user") return { role, content };
  const text =
    firstText(content) ||
    objectsOf(content)
      .map((block) => firstText(block.text))
      .join("\n\n");
  const start = text.lastIndexOf(CURSOR_QUERY);
  return { role, content: start === -1 ? text : text.slice(start + CURSOR_QUERY.length).split("</user_query>", 1)[0] };
}

/** Events hold what was typed, while the messages that went to the model also hold AGENTS.md. */
function codexEvent({ type, item, message }: Fields): unknown {
  const { type: kind = type, content = message } = type === "item_completed" ? fieldsOf(item) : {};
  if (kind === "UserMessage" || kind === "user_message") return { role: "user", content };
  return kind === "AgentMessage" || kind === "agent_message" ? { role: "assistant", content } : undefined;
}

function codexCall(payload: Fields): unknown {
  const isCall = payload.type === "function_call" || payload.type === "custom_tool_call";
  return isCall ? { role: "assistant", content: [{ ...payload, type: "toolCall" }] } : undefined;
}
