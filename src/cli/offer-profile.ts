import { setConfig } from "../operations/config.ts";
import { readPersonalSettings } from "../store/personal-settings.ts";
import { PROFILE_NAMES, PROFILES, type ProfileName } from "../store/profiles.ts";
import type { Workspace } from "../store/workspace.ts";
import { say } from "./output.ts";
import { choose } from "./prompt.ts";

/** The wizard's last question. The profile in force comes first, and then the one with every rule. */
export async function offerProfile(workspace: Workspace, global: boolean | undefined): Promise<void> {
  const { profile } = await readPersonalSettings(workspace);
  const names = new Set<ProfileName>([profile, "hardened-exec", ...PROFILE_NAMES]);
  const chosen = await choose(
    "Which profile? The full rule set also guards .env files, publishing and destructive git commands.",
    [...names].map((value) => ({ label: `${value}: ${PROFILES[value].description}`, value })),
  );
  if (!chosen || chosen === profile) return;
  const { warnings } = await setConfig(workspace, { key: "profile", value: chosen, repo: !global });
  for (const line of [`Your profile ${global ? "" : "here "}is now ${chosen}.`, ...warnings]) say(line);
}
