import { DAY_MS, readDate } from "../entry/dates.ts";
import { EngramError } from "../errors.ts";
import { commitOf } from "../git/changes.ts";
import { commitAt, commitTime, notInHistory } from "../git/history.ts";
import { committedFiles, requireHistory } from "./git-files.ts";
import type { Workspace } from "./workspace.ts";

/** The workspace with the project's memory, and the clock, as they were at a ref or a date. */
export async function pastWorkspace(workspace: Workspace, asOf: string, scope = "project"): Promise<Workspace> {
  if (scope !== "project" || !(workspace.project || workspace.repository)) {
    const message = "Personal memory is never committed, so it has no history.";
    throw new EngramError("refused", message, "Use --as-of in a project, with the project scope.");
  }
  const root = requireHistory(workspace);
  const { commit, time } = await momentOf(root, asOf);
  const files = await committedFiles(root, commit);
  if (!files) {
    const message = `Git has no project memory as of ${asOf} (commit ${commit.slice(0, 8)}).`;
    throw new EngramError("not_found", message, "Name a time after .engram was first committed.");
  }
  return { ...workspace, now: () => time, past: { files, asOf: { commit, time: new Date(time).toISOString() } } };
}

async function momentOf(root: string, asOf: string): Promise<{ commit: string; time: number }> {
  const named = await commitOf(root, asOf);
  if (named) return { commit: named, time: await commitTime(root, named) };
  const date = readDate(asOf);
  if ("error" in date) throw await notInHistory(root, `commit "${asOf}"`, `It also ${date.error}.`);
  // A day with no time includes that day's commits.
  const time = Date.parse(date.iso) + (asOf.includes(":") ? 0 : DAY_MS - 1);
  return { commit: await commitAt(root, time), time };
}
