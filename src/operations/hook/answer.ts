import type { Answer, HostEvent, Verdict } from "../../context/events.ts";
import { EngramError, systemCode } from "../../errors.ts";
import { Conversation } from "../../store/conversation.ts";
import { readPersonalSettings } from "../../store/personal-settings.ts";
import type { Settings } from "../../store/settings.ts";
import { logUsage, type Usage } from "../../store/usage.ts";
import type { Workspace } from "../../store/workspace.ts";
import { HANDLERS } from "./handlers.ts";
import type { Turn } from "./turn.ts";

export interface AnswerOptions {
  host: string;
  /** How long the handlers have. Whatever is ready by then is the answer. */
  withinMs: number;
  /** Arranges for `finishIndex` to run without the host waiting for it. */
  indexLater(workspace: Workspace): unknown;
  projectOnly?: boolean;
}

/** More files than this cannot be indexed in time, so none of the time is spent trying. */
const MOST_FILES_TO_INDEX = 3000;
/** Sorting and saving an index cannot be interrupted. */
const INDEX_ENDING_MS = 300;
const NOT_READY =
  "engram is still indexing its entries, so none were looked up. Try `engram search <words>` in a few seconds.\n";
const STRICTEST_FIRST: Verdict["action"][] = ["block", "ask", "warn"];

class IndexNotReady extends Error {}

/**
 * Turns any host's event into an answer. It never throws: failures are kept for `doctor`, and `complete` is then false.
 */
export async function answerEvent(
  opened: Workspace,
  event: HostEvent,
  { host, withinMs, indexLater, projectOnly = false }: AnswerOptions,
): Promise<Answer & { complete: boolean }> {
  const deadline = Date.now() + withinMs;
  const onProgress = (done: number, total: number): void => {
    const isLate = Date.now() > deadline - INDEX_ENDING_MS;
    if (done < total && (total > MOST_FILES_TO_INDEX || isLate)) throw new IndexNotReady();
  };
  const workspace = {
    ...opened,
    agent: true,
    keywordsOnly: true,
    onProgress,
    caller: { host, conversation: event.conversationId },
  };
  let owesIndex = false;
  const usage: Usage[] = [];
  let settings: Promise<Settings> | undefined;
  const turn: Turn = {
    workspace,
    host,
    event,
    projectOnly,
    conversation: new Conversation(workspace, event.conversationId, event.agentId),
    settings: () => (settings ??= readPersonalSettings(workspace)),
    indexLater() {
      owesIndex = true;
    },
    used(via, entries) {
      if (!event.conversationId || entries.length === 0) return;
      const ids: Usage["ids"] = {};
      for (const { id, scope } of entries) ids[scope] = [...(ids[scope] ?? []), id];
      const at = new Date(workspace.now()).toISOString();
      usage.push({ at, conversation: event.conversationId, moment: event.kind, via, ids });
    },
  };

  const answers: Answer[] = [];
  const errors: unknown[] = [];
  for (const { name, moments, when, load, mustFinish } of HANDLERS) {
    try {
      if (!moments.includes(event.kind) || when?.(turn) === false) continue;
      const { handle } = await load();
      answers.push(await (mustFinish ? handle(turn) : before(deadline, name, () => handle(turn))));
    } catch (error) {
      errors.push(error);
    }
  }

  const failures = errors.filter((error) => !(error instanceof IndexNotReady));
  const attempt = async (step: () => unknown): Promise<void> => {
    try {
      await step();
    } catch (error) {
      // Some sandboxes forbid writes to the home, which `doctor` finds by itself.
      if (systemCode(error) === undefined) failures.push(error);
    }
  };
  if (failures.length < errors.length) {
    answers.push({ context: NOT_READY });
    turn.indexLater();
  }
  if (owesIndex) await attempt(() => indexLater(opened));
  await attempt(() => turn.conversation.save());
  await attempt(() => logUsage(workspace, usage));
  for (const error of new Set(failures)) {
    const { recordFailure } = await import("../../store/hook-failures.ts");
    await recordFailure(workspace.home, `${host} ${event.name}`, workspace.cwd, error);
  }
  return { ...combine(answers), complete: errors.length === 0 };
}

function before<T>(deadline: number, name: string, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void =>
      reject(new EngramError("io", `The ${name} step ran out of time.`, "Look for a slow disk or a busy machine."));
    const timer = setTimeout(giveUp, Math.max(0, deadline - Date.now()));
    work()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

function combine(answers: Answer[]): Answer {
  const joined = (part: "context" | "anotherTurn"): string | undefined =>
    answers.flatMap((answer) => answer[part] || []).join("\n") || undefined;
  const verdicts = answers.flatMap(({ verdict }) => verdict ?? []);
  const action = STRICTEST_FIRST.find((each) => verdicts.some((verdict) => verdict.action === each));
  return {
    context: joined("context"),
    verdict: action && { action, reason: verdicts.map(({ reason }) => reason).join("\n") },
    anotherTurn: joined("anotherTurn"),
  };
}
