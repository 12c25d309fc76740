import type { Answer } from "../../context/events.ts";
import { context } from "../context.ts";
import { trailer } from "./trailer.ts";
import { DELIVERED, DIGEST_DUE, deliveryScope, type Turn } from "./turn.ts";

/** A digest that comes with a prompt shares the host's limit with what the prompt recalls. */
const LATE_DIGEST_TOKENS = 2100;

export async function handle(turn: Turn<"start" | "compaction" | "subagent-start" | "prompt">): Promise<Answer> {
  const { event, conversation } = turn;
  const workspace = { ...turn.workspace, listings: new Map() };
  if (event.kind === "compaction" || (event.kind === "start" && !event.resumed)) conversation.clear(DELIVERED);
  const scope = (await turn.settings()).autoContext ? await deliveryScope(turn) : undefined;
  if (!scope) return {};
  // Stays if the digest fails, comes too late or has no way to the agent. The next prompt then brings it.
  conversation.add(DIGEST_DUE, [event.kind]);
  if (!event.takesContext) return {};
  const tokens = event.kind === "prompt" ? LATE_DIGEST_TOKENS : undefined;
  // Put off by a tick, so that the trailer has started git before the digest is made.
  const digested = Promise.resolve().then(() => context.unchecked(workspace, { scope, tokens, loadedBy: turn.host }));
  const ending = workspace.project ? trailer({ ...turn, workspace }, digested) : "";
  const { text, results, omitted } = await digested;
  const isEmpty = results.length + omitted === 0;
  const whole = (isEmpty ? `engram: ${text}` : text) + (await ending);
  conversation.clear(DIGEST_DUE);
  turn.used("digest", results);
  return isEmpty && !workspace.project ? {} : { context: whole };
}
