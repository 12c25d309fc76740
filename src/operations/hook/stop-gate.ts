import type { Answer } from "../../context/events.ts";
import { TASK_WORDS, WRITTEN, workOf } from "./conversation-work.ts";
import { MADE_STALE, profileOf, type Turn } from "./turn.ts";

interface StopCheck {
  /** Runs only under the profiles whose gate is strict. */
  strict: boolean;
  /** The conversation's lists that it looks at. While all are empty, its code is not loaded. */
  lists: string[];
  /** Gives a line for each thing that this conversation left undone. */
  load(): Promise<{ leftUndone(turn: Turn): Promise<string[]> }>;
}

const STOP_CHECKS: StopCheck[] = [
  { strict: false, lists: [WRITTEN], load: () => import("./left-broken.ts") },
  { strict: true, lists: [TASK_WORDS, WRITTEN], load: () => import("./left-open.ts") },
  { strict: true, lists: [MADE_STALE], load: () => import("./left-stale.ts") },
];

/** Asks for one more turn, never twice in a row, and only on evidence from this conversation. */
export async function handle(turn: Turn<"stop">): Promise<Answer> {
  const { stopGate } = await profileOf(turn);
  if (stopGate === "off" || turn.event.repeat) return {};
  const work = workOf(turn);
  const undone: string[] = [];
  for (const { strict, lists, load } of STOP_CHECKS) {
    if ((strict && stopGate !== "strict") || lists.every((name) => work.list(name).length === 0)) continue;
    undone.push(...(await (await load()).leftUndone(turn)));
  }
  if (undone.length === 0) return {};
  const { bulleted } = await import("./written-faults.ts");
  const reason = bulleted("engram: this conversation left work undone. Finish it, or tell the user why not:", undone);
  return stopGate === "warn" ? { verdict: { action: "warn", reason } } : { anotherTurn: reason };
}
