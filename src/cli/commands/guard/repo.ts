import { resolve } from "node:path";
import { Option } from "commander";
import { openWorkspace, type Workspace } from "../../../store/workspace.ts";
import type { Call } from "../../command.ts";

export interface RepoOption {
  repo?: string | true;
}

export const repoFlag = (description = "for that repository instead of this one"): Option =>
  new Option("--repo [path]", description);

export const onlyRepoFlag = (): Option => repoFlag("only for this repository, or the one named; by default for all");

export async function workspaceFor({ workspace, options: { repo } }: Call<RepoOption>): Promise<Workspace> {
  return typeof repo === "string" ? openWorkspace({ ...workspace, cwd: resolve(workspace.cwd, repo) }) : workspace;
}
