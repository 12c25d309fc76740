import { dirname } from "node:path";
import { privateFolder } from "../store/private-folder.ts";
import { openWorkspace, type Workspace } from "../store/workspace.ts";
import type { Objection } from "./decide.ts";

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
