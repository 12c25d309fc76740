import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessMissing } from "../../errors.ts";
import { branchPath, capturePath, type LastConversation, saveCapture } from "../../store/captures.ts";
import { readJsonFile } from "../../store/json-file.ts";
import { storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Proposal } from "../proposal.ts";
import { readTurns } from "../transcripts/read-turns.ts";
import { lastingStatements } from "../transcripts/statements.ts";
import { addTurn, emptySummary, itemsOf, type Summary } from "../transcripts/summary.ts";
import { type Turn, turnOfMessage } from "../transcripts/turn.ts";

/** More new transcript than this is left to `catchUp`, so that a hook's time does not grow with the conversation. */
const MOST_BYTES_AT_ONCE = 2 * 2 ** 20;

export interface Captured {
  host: string;
  id: string;
  transcriptPath?: string;
  /** From a host that keeps no transcript file: the conversation so far. */
  messages?: unknown[];
  /** The agent's last words, which may not have reached the transcript yet. */
  reply?: string;
}

interface State {
  /** Bytes of the transcript, or messages, that have been read. */
  offset: number;
  summary: Summary;
  /** Its file in the journal. */
  name?: string;
}

/** Brings a conversation's journal entry up to date. Gives false when it has left the work for `catchUp`. */
export async function capture(
  workspace: Workspace,
  captured: Captured,
  mostBytes = MOST_BYTES_AT_ONCE,
): Promise<boolean> {
  const { host, id, transcriptPath, messages, reply } = captured;
  const path = capturePath(workspace, "capture", `${id}\0${transcriptPath}`);
  const state = readJsonFile<State>(path) ?? { offset: 0, summary: emptySummary() };
  // What the user has removed from the journal must not come back with the next turn.
  if (state.name && !existsSync(join(storeOf(workspace, "journal").entries, state.name)))
    Object.assign(state, { summary: emptySummary(), name: undefined });
  const { summary } = state;
  const clean = itemsOf(summary);
  const stated = new Map<string, Proposal>();
  const take = (turn: Turn): void => {
    addTurn(summary, { ...turn, time: turn.time ?? new Date(workspace.now()).toISOString() });
    for (const statement of lastingStatements(turn)) stated.set(statement.key, statement);
  };

  const from = state.offset;
  if (transcriptPath) {
    const size = unlessMissing(() => statSync(transcriptPath).size) ?? 0;
    if ((size < from ? size : size - from) > mostBytes) {
      await saveCapture(workspace, capturePath(workspace, "behind", id), { host, id, transcriptPath });
      return false;
    }
    state.offset = readTurns(transcriptPath, from, take).offset;
  } else if (messages) {
    // Compaction shortens the list.
    for (const turn of messages.slice(from > messages.length ? 0 : from).flatMap((each) => turnOfMessage(each) ?? []))
      take(turn);
    state.offset = messages.length;
  }
  if (reply) take({ role: "assistant", text: reply });

  const isNews = itemsOf(summary).join("\n") !== clean.join("\n");
  if (isNews || stated.size > 0) await record(workspace, captured, state, clean, [...stated.values()]);
  // Last, so that a turn that failed is read again.
  if (isNews || state.offset !== from) await saveCapture(workspace, path, state);
  return true;
}

async function record(workspace: Workspace, captured: Captured, state: State, clean: string[], stated: Proposal[]) {
  const { host, id, transcriptPath } = captured;
  const { maskedSummary, writeJournal } = await import("./journal.ts");
  const sourceRef = `${host}:${id}`;
  state.summary = await maskedSummary(state.summary, clean);
  const key = transcriptPath ? basename(transcriptPath) : id;
  const [written] = await writeJournal(workspace, [{ summary: state.summary, name: state.name, key, sourceRef }]);
  if (written) {
    const { name, entry } = written;
    state.name = name;
    const last: LastConversation = { name, id: entry.id, title: entry.title, day: entry.created.slice(0, 10) };
    await saveCapture(workspace, branchPath(workspace), last);
  }
  if (stated.length === 0) return;
  const [{ draftStatements }, { takeIn }] = await Promise.all([
    import("../intake/draft.ts"),
    import("../intake/take-in.ts"),
  ]);
  const hash = (await import("../../text/sha256.ts")).contentHash(itemsOf(state.summary).join("\n"));
  await takeIn(workspace, [await draftStatements(sourceRef, stated, hash)], {});
}

/** Reads the transcripts that were too far behind for a hook. */
export async function catchUp(workspace: Workspace): Promise<void> {
  const folder = dirname(capturePath(workspace, "behind", ""));
  for (const name of unlessMissing(() => readdirSync(folder)) ?? []) {
    const captured = /^behind-\w+\.json$/.test(name) && readJsonFile<Captured>(join(folder, name));
    if (!captured) continue;
    rmSync(join(folder, name), { force: true });
    await capture(workspace, captured, Number.POSITIVE_INFINITY);
  }
}
