import type { Workspace } from "../store/workspace.ts";

export type { EntryType, Scope } from "../entry/fields.ts";
export { EngramError, type ErrorCode } from "../errors.ts";
export { openWorkspace, type Workspace, type WorkspaceOptions } from "../store/workspace.ts";

/** Taken from a result, whose type is spelled out, so that the published types need no zod. */
export type Entry = Awaited<ReturnType<typeof show>>["entry"];

type Operation<Input, Output> = (workspace: Workspace, input: Input) => Promise<Output>;

/** A program that only searches should not wait for the code of every other operation to load. */
function onFirstCall<Input, Output>(load: () => Promise<Operation<Input, Output>>): Operation<Input, Output> {
  return async (workspace, input) => (await load())(workspace, input);
}

export const add = onFirstCall(async () => (await import("./add.ts")).add);
export const check = onFirstCall(async () => (await import("./check.ts")).check);
export const getConfig = onFirstCall(async () => (await import("./config.ts")).getConfig);
export const setConfig = onFirstCall(async () => (await import("./config.ts")).setConfig);
export const context = onFirstCall(async () => (await import("./context.ts")).context);
export const curate = onFirstCall(async () => (await import("./curate.ts")).curate);
export const dedupe = onFirstCall(async () => (await import("./dedupe.ts")).dedupe);
export const diff = onFirstCall(async () => (await import("./diff/diff.ts")).diff);
export const edit = onFirstCall(async () => (await import("./edit.ts")).edit);
export const checkGuard = onFirstCall(async () => (await import("./guard/check.ts")).checkGuard);
export const guardRules = onFirstCall(async () => (await import("./guard/rules.ts")).guardRules);
export const impact = onFirstCall(async () => (await import("./impact.ts")).impact);
export const acceptProposals = onFirstCall(async () => (await import("./inbox/accept.ts")).acceptProposals);
export const listInbox = onFirstCall(async () => (await import("./inbox/list.ts")).listInbox);
export const rejectProposals = onFirstCall(async () => (await import("./inbox/reject.ts")).rejectProposals);
export const findSources = onFirstCall(async () => (await import("./ingest/find.ts")).findSources);
export const ingest = onFirstCall(async () => (await import("./ingest/ingest.ts")).ingest);
export const init = onFirstCall(async () => (await import("./init.ts")).init);
export const inject = onFirstCall(async () => (await import("./inject.ts")).inject);
export const links = onFirstCall(async () => (await import("./links.ts")).links);
export const list = onFirstCall(async () => (await import("./list.ts")).list);
export const move = onFirstCall(async () => (await import("./move.ts")).move);
export const receiptLog = onFirstCall(async () => (await import("./provenance/log.ts")).receiptLog);
export const sealReceipts = onFirstCall(async () => (await import("./provenance/seal.ts")).sealReceipts);
export const entryStory = onFirstCall(async () => (await import("./provenance/story.ts")).entryStory);
export const verifyReceipts = onFirstCall(async () => (await import("./provenance/verify.ts")).verifyReceipts);
export const recall = onFirstCall(async () => (await import("./recall.ts")).recall);
export const remove = onFirstCall(async () => (await import("./remove.ts")).remove);
export const review = onFirstCall(async () => (await import("./review.ts")).review);
export const rewrite = onFirstCall(async () => (await import("./rewrite.ts")).rewrite);
export const sourceOf = onFirstCall(async () => (await import("./rewrite.ts")).sourceOf);
export const search = onFirstCall(async () => (await import("./search.ts")).search);
export const show = onFirstCall(async () => (await import("./show.ts")).show);
export const status = onFirstCall(async () => (await import("./status.ts")).status);
export const finishTask = onFirstCall(async () => (await import("./tasks/finish.ts")).finishTask);
export const listTasks = onFirstCall(async () => (await import("./tasks/list.ts")).listTasks);
export const probeTasks = onFirstCall(async () => (await import("./tasks/probe.ts")).probeTasks);
export const verify = onFirstCall(async () => (await import("./verify.ts")).verify);
export const where = onFirstCall(async () => (await import("./where.ts")).where);
