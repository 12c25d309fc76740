import { EngramError } from "../../errors.ts";
import { readGuardFile } from "../../guard/config-file.ts";
import { editGuardFile, type GuardEdit } from "../../guard/edit.ts";
import { allSources } from "../../guard/sources.ts";
import { writeFileAtomic } from "../../store/atomic-file.ts";
import { withStoreLocks } from "../../store/lock.ts";
import { readPersonalSettings } from "../../store/personal-settings.ts";
import { encodeFile } from "../../store/read-file.ts";
import { storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";

/** Edits the personal guard.json, for everywhere or for the workspace's repository. Gives the file's path. */
export async function changeGuard(workspace: Workspace, edit: GuardEdit, onlyHere: boolean): Promise<string> {
  if (workspace.agent) throw new EngramError("refused", "Only the user can change the guard.");
  const { team, entries, repository } = await allSources(workspace);
  if (onlyHere && !repository) {
    throw new EngramError("not_found", `${workspace.cwd} is in no repository.`, "Name one, or leave out --repo.");
  }
  const profile = edit.verb === "toggle" ? (await readPersonalSettings(workspace)).profile : undefined;
  const store = storeOf(workspace, "personal");
  return withStoreLocks([store], () => {
    const { path, file, broken, problems } = readGuardFile(store.folder, "personal");
    if (broken && (edit.verb !== "reset" || onlyHere)) {
      throw new EngramError("unreadable", problems.join("\n"), "Correct it, or start again with `engram guard reset`.");
    }
    const text = editGuardFile(file?.text ?? "", edit, {
      profile,
      team,
      entries,
      repository: onlyHere ? repository : undefined,
    });
    writeFileAtomic(path, encodeFile(text, file));
    return path;
  });
}
