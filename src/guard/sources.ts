import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { privateFolder } from "../store/private-folder.ts";
import { refuseLink, storeOf } from "../store/stores.ts";
import { openWorkspace, type Workspace } from "../store/workspace.ts";
import type { Owner } from "./config.ts";
import type { Objection } from "./decide.ts";
import type { Place } from "./paths.ts";
import type { PolicySources } from "./policy.ts";

/** What could be read, and what could not. One broken source never takes the others along. */
export interface Sources extends PolicySources {
  problems: string[];
}

export function placeOf({ cwd, home, project, repository }: Workspace): Place {
  const root = project?.root ?? repository?.root ?? cwd;
  return { cwd, home: homedir(), engramHome: home, root, workTree: repository?.root, temp: tmpdir() };
}

/**
 * The workspace's folder as part of each project around the nearest one. Their rules bind there too, or a
 * `git init` in a subfolder would lift them. A worktree has its own branch's rules, not those of its main checkout.
 */
export async function enclosingProjects(workspace: Workspace): Promise<Workspace[]> {
  const found = [workspace];
  for (let top = topOf(workspace); top !== dirname(top); ) {
    top = dirname(top);
    // One that cannot be opened must not hide those above it.
    const outer = await openWorkspace({ cwd: top, home: workspace.home }).catch(() => undefined);
    if (!outer) continue;
    const { project, repository } = outer;
    if (!project && !repository) break;
    if (project && !found.some((inner) => inner.project && privateFolder(inner) === privateFolder(outer)))
      found.push({ ...workspace, project, repository });
    top = topOf(outer);
  }
  return found.slice(1);
}

/** Says where to look for a rule that the nearest project does not have. */
export function fromEnclosing(objection: Objection, { project }: Workspace): Objection {
  return { ...objection, reason: `${objection.reason} The rule is that of the enclosing project, ${project?.root}.` };
}

function topOf({ project, repository, cwd }: Workspace): string {
  return project?.root ?? repository?.root ?? cwd;
}

/** How the personal guard.json names this repository. Worktrees share it. */
function repositoryKey({ repository, project }: Workspace): string | undefined {
  return repository?.mainRoot ?? repository?.root ?? project?.root;
}

/** The two guard.json files, which need no index. */
export async function fileSources(workspace: Workspace): Promise<Sources> {
  const problems: string[] = [];
  const read = (folder: string | undefined, owner: Owner) =>
    reporting(problems, async () => {
      if (!folder || !existsSync(join(folder, "guard.json"))) return undefined;
      if (owner === "team") refuseLink(folder);
      const file = (await import("./config-file.ts")).readGuardFile(folder, owner);
      problems.push(...file.problems);
      return file.config;
    });
  const personal = await read(workspace.home, "personal");
  const team = await read(workspace.project?.folder, "team");
  return { personal, team, repository: repositoryKey(workspace), problems };
}

/** Adds the rules that entries hold. */
export async function withEntries(workspace: Workspace, sources: Sources): Promise<Sources> {
  const { entryRules } = await import("./entries.ts");
  const problems = [...sources.problems];
  const read = async (scope: "project" | "personal") =>
    (await reporting(problems, () => entryRules(workspace, storeOf(workspace, scope)))) ?? [];
  const teams = workspace.project ? await read("project") : [];
  const own = (await read("personal")).map((rule) => ({ ...rule, secret: sources.shared }));
  return { ...sources, entries: [...teams, ...own], problems };
}

export async function allSources(workspace: Workspace): Promise<Sources> {
  return withEntries(workspace, await fileSources(workspace));
}

async function reporting<T>(problems: string[], read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    problems.push(error instanceof Error ? error.message : String(error));
    return undefined;
  }
}
