import { basename } from "node:path";
import { privateFolder } from "../store/private-folder.ts";
import { readTrustOrNone } from "../store/trust.ts";
import type { Workspace } from "../store/workspace.ts";
import { contentHash } from "../text/sha256.ts";
import type { Task } from "./ledger.ts";

export type Evidence = Pick<Task, "id" | "scope" | "evidence">;

/** What an approval is kept under: another command, entry or project gives another key. */
export function approvalKey(workspace: Workspace, { id, scope, evidence }: Evidence): string {
  const project = workspace.project || workspace.repository ? basename(privateFolder(workspace)) : workspace.cwd;
  return contentHash(JSON.stringify([project, scope, id, evidence]));
}

export function isApproved(workspace: Workspace, task: Evidence): boolean {
  return Object.hasOwn(readTrustOrNone(workspace.home).evidence, approvalKey(workspace, task));
}
