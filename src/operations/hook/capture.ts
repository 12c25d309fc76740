import type { Answer } from "../../context/events.ts";
import type { Turn } from "./turn.ts";

/** Updates the conversation's journal entry, and proposes what the user stated as lasting. */
export async function handle(turn: Turn<"stop" | "end">): Promise<Answer> {
  const { workspace, host, event } = turn;
  const { conversationId: id, transcriptPath } = event;
  if (!id || !(await turn.settings()).autoCapture) return {};
  const { capture } = await import("../../ingest/capture/capture.ts");
  const told = event.kind === "stop" ? { reply: event.reply, messages: await event.messages?.() } : {};
  if (!(await capture(workspace, { host, id, transcriptPath, ...told }))) turn.indexLater();
  return {};
}
