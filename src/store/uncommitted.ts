import { dirname } from "node:path";
import { runGit } from "../git/run.ts";
import { ENGRAM_FOLDER, type Workspace } from "./workspace.ts";

/** How many of the project's entry files differ from the last commit. */
export async function countUncommitted({ repository, project }: Workspace): Promise<number> {
  if (!repository || !project) return 0;
  const args = ["status", "--porcelain", "--no-renames", "--untracked-files=all", "--", `${ENGRAM_FOLDER}/engrams`];
  return (await runGit(dirname(project.folder), args)).stdout.split("\n").length - 1;
}
