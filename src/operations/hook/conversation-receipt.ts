import type { Answer } from "../../context/events.ts";
import { record } from "./receipts.ts";
import type { Turn } from "./turn.ts";

/** Not empty between a start and an end. Plugins repeat the start whenever they renew the digest. */
const RUNNING = "running";

export async function handle(turn: Turn<"start" | "end">): Promise<Answer> {
  const { event, conversation } = turn;
  if (!event.conversationId) return {};
  if (event.kind === "end") {
    conversation.clear(RUNNING);
    await record(turn, [{ kind: "conversation-end" }]);
  } else if (conversation.list(RUNNING).length === 0) {
    conversation.add(RUNNING, [event.name]);
    await record(turn, [{ kind: "conversation-start" }]);
  }
  return {};
}
