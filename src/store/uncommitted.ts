import { runGit } from "../git/run.ts";
import type { Workspace } from "./workspace.ts";

/** How many of the project's entry files differ from the last commit. */
export async function countUncommitted({ repository, project }: Workspace): Promise<number> {
  if (!repository || !project) return 0;
  const args = ["status", "--porcelain", "--no-renames", "--untracked-files=all", "--", "engrams"];
  return (await runGit(project.folder, args)).stdout.split("\n").length - 1;
}
