import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Moment } from "../../context/events.ts";
import { openWorkspace, personalFolder, type Workspace } from "../../store/workspace.ts";

/** A tool call is judged even when its folder has been deleted or its project cannot be opened. */
export async function openWorkspaceFor({ kind }: Moment, cwd: string): Promise<Workspace> {
  if (kind !== "before-tool") return openWorkspace({ cwd });
  let folder = resolve(cwd);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return openWorkspace({ cwd: folder }).catch(() => ({
    cwd: folder,
    home: personalFolder(),
    agent: true,
    now: Date.now,
  }));
}
