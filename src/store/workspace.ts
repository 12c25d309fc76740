import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import type { GitFiles } from "./git-files.ts";
import type { Listing } from "./listing.ts";

export const ENGRAM_FOLDER = ".engram";

export interface WorkspaceOptions {
  /** The folder to work from. Default: the current one. */
  cwd?: string;
  /** The personal folder. Default: `ENGRAM_HOME`, else `~/.engram`. */
  home?: string;
  /** True when an agent's tool is the caller, which is allowed less than a person. */
  agent?: boolean;
  /** The clock, in milliseconds. Default: `Date.now`. */
  now?: () => number;
  /** Called during long work. With no `activity`, files are being indexed. */
  onProgress?: (done: number, total: number, activity?: string) => void;
}

/** Where an operation runs, and for whom. */
export interface Workspace
  extends Required<Omit<WorkspaceOptions, "onProgress">>,
    Pick<WorkspaceOptions, "onProgress"> {
  repository?: Repository;
  project?: Project;
  /** The agent host and its conversation, for receipts. */
  caller?: { host: string; conversation?: string };
  /** Set where several reads make one answer: by entries folder, the listing that the first one took. */
  listings?: Map<string, Listing>;
  /** @internal Set while a read looks at project memory as a commit had it. */
  past?: { files: GitFiles; asOf: { commit: string; time: string } };
  /** @internal Set by the command and its MCP server, where no other code depends on the process's working folder. */
  ownsProcess?: boolean;
  /** Set by a caller that has no time to load a model. */
  keywordsOnly?: boolean;
  /** Set where other people read the answer, which must then not depend on personal memory or the journal. */
  projectOnly?: boolean;
}

export interface Project {
  /** The folder that paths in entries are relative to. */
  root: string;
  /** The `.engram` folder. It is under the main checkout when a linked worktree shares an untracked store. */
  folder: string;
}

export async function openWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  const given = resolve(options.cwd ?? ".");
  if (!unlessMissing(() => statSync(given).isDirectory())) {
    throw new EngramError("not_found", `${given} is not a folder.`, "Name a folder that exists.");
  }
  const cwd = realpathSync.native(given);
  const home = options.home === undefined ? personalFolder() : resolve(options.home);
  const repository = findRepository(cwd);
  const project = findProject(cwd, repository?.root, home) ?? (await mainCheckoutProject(cwd, repository, home));
  const { agent = false, now = Date.now, onProgress } = options;
  return { cwd, home, agent, now, onProgress, repository, project };
}

export function personalFolder(): string {
  return resolve(process.env.ENGRAM_HOME || join(homedir(), ENGRAM_FOLDER));
}

export function isPersonalFolder(folder: string, home: string): boolean {
  const real = (path: string): string => unlessMissing(() => realpathSync.native(path)) ?? path;
  return [home, join(homedir(), ENGRAM_FOLDER)].some((personal) => real(personal) === real(folder));
}

function findProject(start: string, stop: string | undefined, home: string): Project | undefined {
  for (let root = start; ; root = dirname(root)) {
    const folder = join(root, ENGRAM_FOLDER);
    if (existsSync(join(folder, "config.json")) && !isPersonalFolder(folder, home)) return { root, folder };
    if (root === stop || root === dirname(root)) return undefined;
  }
}

/** An untracked store never reaches a linked worktree through git, so the worktree uses the main checkout's. */
async function mainCheckoutProject(cwd: string, repository: Repository | undefined, home: string) {
  if (!repository?.mainRoot) return undefined;
  const { root, mainRoot } = repository;
  const main = findProject(join(mainRoot, relative(root, cwd)), mainRoot, home);
  if (!main) return undefined;
  const { readConfig } = await import("./config.ts");
  if (readConfig(main.folder, "project").tracked !== false) return undefined;
  return { root: join(root, relative(mainRoot, main.root)), folder: main.folder };
}
