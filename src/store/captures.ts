import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { headBranch } from "../git/head.ts";
import { nameHash } from "../text/hash.ts";
import { preparePrivateFolder, privateFolder } from "./private-folder.ts";
import type { Workspace } from "./workspace.ts";

export interface LastConversation {
  /** Its file in the journal. */
  name: string;
  id: string;
  title: string;
  day: string;
}

/** What capture remembers between turns lies with the conversations, and is pruned with them. */
export function capturePath(workspace: Workspace, kind: "capture" | "behind" | "branch", key: string): string {
  return join(privateFolder(workspace), "conversations", `${kind}-${nameHash(key)}.json`);
}

/** Holds the `LastConversation` of the branch that is checked out. */
export function branchPath(workspace: Workspace): string {
  return capturePath(workspace, "branch", (workspace.repository && headBranch(workspace.repository)) ?? "");
}

export async function saveCapture(workspace: Workspace, path: string, value: unknown): Promise<void> {
  await preparePrivateFolder(workspace);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value));
  renameSync(`${path}.${process.pid}`, path);
}
