import { Conversation } from "../../store/conversation.ts";
import type { Turn } from "./turn.ts";

/** The store files that were about to be written, each as `<scope> <its stamp before> <file>`. */
export const WRITTEN = "written";
/** The words given to `engram task add`, each as `<time> <hash>`, so that no text is kept. */
export const TASK_WORDS = "task-words";

/** What a subagent does is its parent's to answer for, so both use the parent's lists. */
export function workOf({ workspace, event }: Turn): Conversation {
  return new Conversation(workspace, event.conversationId);
}
