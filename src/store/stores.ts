import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { MemoryScope, Scope } from "../entry/fields.ts";
import { EngramError } from "../errors.ts";
import type { GitFiles } from "./git-files.ts";
import { privateFolder } from "./private-folder.ts";
import type { Project, Workspace } from "./workspace.ts";

/** A folder of entries, with its cache. */
export interface Store<Of extends Scope = Scope> {
  scope: Of;
  /** `.engram` in a project, the personal folder, or the private folder for the inbox and journal. */
  folder: string;
  entries: string;
  cache: string;
  /** What to read instead of the folder, for a store as git holds it. */
  gitFiles?: GitFiles;
}

export function storeOf<Of extends Scope>(workspace: Workspace, scope: Of): Store<Of>;
export function storeOf(workspace: Workspace, scope: Scope): Store {
  if (!isMemory(scope)) {
    const folder = privateFolder(workspace);
    return { scope, folder, entries: join(folder, scope), cache: join(folder, "cache", scope) };
  }
  return storeAt(scope === "project" ? requireProject(workspace).folder : workspace.home, scope);
}

export function isMemory(scope: Scope): scope is MemoryScope {
  return scope === "project" || scope === "personal";
}

export function storeAt(folder: string, scope: MemoryScope): Store {
  const entries = join(folder, "engrams");
  // A cloned repository can hold links that lead anywhere. The personal folder is the user's own.
  if (scope === "project") for (const path of [folder, entries]) refuseLink(path);
  return { scope, folder, entries, cache: join(folder, "cache") };
}

export function defaultScope(workspace: Workspace): MemoryScope {
  return workspace.project ? "project" : "personal";
}

export function storesToRead(workspace: Workspace, scope?: MemoryScope | "all"): Store<MemoryScope>[];
export function storesToRead(workspace: Workspace, scope?: Scope | "all"): Store[];
export function storesToRead(workspace: Workspace, scope: Scope | "all" = defaultScope(workspace)): Store[] {
  if (workspace.past) return [{ ...storeOf(workspace, "project"), gitFiles: workspace.past.files }];
  const scopes: Scope[] = scope !== "all" ? [scope] : workspace.project ? ["project", "personal"] : ["personal"];
  return scopes.filter((each) => each === "project" || !workspace.projectOnly).map((each) => storeOf(workspace, each));
}

/** A team note must never land in personal memory by accident, so in doubt the scope has to be named. */
export function storeToWrite(workspace: Workspace, scope: Scope | undefined): Store {
  if (scope === undefined && !workspace.project && (workspace.repository || workspace.agent)) {
    const place = workspace.repository ? `The repository at ${workspace.repository.root}` : workspace.cwd;
    throw new EngramError(
      "refused",
      `${place} has no project memory, and a team note must not land in personal memory by accident.`,
      "Run `engram init` there, or name the personal scope (--scope personal).",
    );
  }
  return storeOf(workspace, scope ?? defaultScope(workspace));
}

export function requireProject({ project, cwd }: Workspace): Project {
  if (!project) throw new EngramError("not_found", `There is no project memory at ${cwd}.`, "Run `engram init`.");
  return project;
}

export function refuseLink(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const hint = "Replace the link with the real file or folder.";
  throw new EngramError("refused", `${path} is a symbolic link, which engram does not follow in a repository.`, hint);
}
