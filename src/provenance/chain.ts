import { join } from "node:path";
import type { Scope } from "../entry/fields.ts";
import { systemCode } from "../errors.ts";
import { headCommit } from "../git/head.ts";
import { withLock } from "../store/lock.ts";
import { readPersonalSettings } from "../store/personal-settings.ts";
import { preparePrivateFolder, privateFolder } from "../store/private-folder.ts";
import { prepareHome } from "../store/scratch.ts";
import type { Workspace } from "../store/workspace.ts";
import { appendReceipts } from "./append.ts";
import type { ReceiptEvent } from "./receipt.ts";

const FILE = "receipts.jsonl";
const LOCK_WAIT_MS = 10_000;

export function chainPath(workspace: Workspace, scope: Scope): string {
  return join(scope === "personal" ? workspace.home : privateFolder(workspace), FILE);
}

/** A writer takes this after its store's lock, and never before it. */
export async function withChainLock<T>(
  workspace: Workspace,
  scope: Scope,
  work: (path: string) => T,
  waitMs = LOCK_WAIT_MS,
): Promise<T> {
  if (scope === "personal") prepareHome(workspace.home);
  const folder = scope === "personal" ? workspace.home : await preparePrivateFolder(workspace);
  return withLock(folder, "receipts", () => work(join(folder, FILE)), waitMs);
}

/** Appends to a scope's chain. It never throws, as what it records has happened: it gives a warning instead. */
export async function leaveReceipts(
  workspace: Workspace,
  scope: Scope,
  events: ReceiptEvent[],
  waitMs?: number,
): Promise<string[]> {
  if (events.length === 0) return [];
  try {
    const { repository, caller, now } = workspace;
    const settings = await readPersonalSettings(workspace).catch(() => undefined);
    const author = settings?.author || process.env.USER || process.env.USERNAME;
    const who = { ...caller, author, commit: repository && headCommit(repository) };
    await withChainLock(workspace, scope, (path) => appendReceipts(path, events, { ...who, time: now() }), waitMs);
    return [];
  } catch (error) {
    const cause = systemCode(error) ?? (error instanceof Error ? error.message : String(error));
    return [`This left no receipt, because ${chainPath(workspace, scope)} could not be written (${cause}).`];
  }
}
