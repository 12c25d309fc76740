import { setConfig } from "../operations/config.ts";
import { readPersonalSettings } from "../store/personal-settings.ts";
import type { Workspace } from "../store/workspace.ts";
import { say } from "./output.ts";
import { confirm } from "./prompt.ts";

export async function offerCapture(workspace: Workspace, global: boolean | undefined): Promise<void> {
  if ((await readPersonalSettings(workspace)).autoCapture) return;
  const question =
    "Keep a private journal of conversations, and propose what you state as lasting? It stays out of git.";
  if (!(await confirm(question, false))) return;
  const { warnings } = await setConfig(workspace, { key: "autoCapture", value: "on", repo: !global });
  for (const line of [`Capture is now on${global ? "" : " here"}.`, ...warnings]) say(line);
}
