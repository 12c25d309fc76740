import { resolve } from "node:path";
import { Option } from "commander";
import { openWorkspace, type Workspace } from "../../../store/workspace.ts";
import type { Call } from "../../command.ts";

export interface RepoOption {
  repo?: string | true;
}

export const repoFlag = (): Option => new Option("--repo [path]", "for one repository; by default this one");

export async function workspaceFor({ workspace, options: { repo } }: Call<RepoOption>): Promise<Workspace> {
  return typeof repo === "string" ? openWorkspace({ ...workspace, cwd: resolve(workspace.cwd, repo) }) : workspace;
}
