import type { Answer } from "../../context/events.ts";
import { DELIVERED, deliveryScope, type Turn } from "./turn.ts";

/** The entries that bear on a prompt, on the files that a tool touched, or on its failure. */
export async function handle(turn: Turn<"prompt" | "after-tool">): Promise<Answer> {
  const cue = cueOf(turn.event);
  if (!cue || !(await turn.settings()).autoRecall) return {};
  const scope = await deliveryScope(turn);
  if (!scope) return {};
  const { recall } = await import("../recall.ts");
  const { text, results } = await recall.unchecked(turn.workspace, {
    ...cue,
    scope,
    loadedBy: turn.host,
    delivered: turn.conversation.list(DELIVERED),
  });
  turn.conversation.add(
    DELIVERED,
    results.map(({ key }) => key),
  );
  turn.used("recall", results);
  return { context: text };
}

function cueOf(event: Turn<"prompt" | "after-tool">["event"]) {
  if (event.kind === "prompt") return event.prompt.trim() ? { message: event.prompt } : undefined;
  const paths = [...event.tool.reads, ...event.tool.writes.map(({ path }) => path)];
  const failure = (event.error ?? event.output)?.trim() || undefined;
  return paths.length > 0 || failure ? { paths, failure } : undefined;
}
