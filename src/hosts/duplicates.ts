import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type HookHostName, hookCommand, hooksFile, type UserPlace } from "../setup/locations.ts";

const SETTINGS_BYTES = 4 * 1024 * 1024;

export interface HookRun extends UserPlace {
  /** The host named in the command. */
  host: HookHostName;
  /** Whether the command had `--global`. */
  global: boolean;
}

/**
 * Whether another engram hook gets the same event and answers it. Claude Code and Gemini run a command that is in both
 * user and project settings once. The rest is settled here: a host's own hooks come before Claude Code's, settings
 * before the plugin, and the user's before the project's.
 */
export function isAnsweredElsewhere(run: HookRun, sender: HookHostName, cwd: string): boolean {
  const root = run.env.CLAUDE_PROJECT_DIR ?? cwd;
  const inUser = (host: HookHostName): boolean => holds(hooksFile(host, run), hookCommand(host, "user"));
  const inProject = (host: HookHostName, path = hooksFile(host, root)): boolean =>
    holds(path, hookCommand(host, "project"));
  if (sender !== run.host && (inUser(sender) || inProject(sender))) return true;
  if (run.host === "claude") {
    const local = join(root, ".claude", "settings.local.json");
    return (
      Boolean(run.env.CLAUDE_PLUGIN_ROOT) && (inUser("claude") || inProject("claude") || inProject("claude", local))
    );
  }
  return run.host !== "gemini" && !run.global && inUser(run.host);
}

function holds(path: string, command: string): boolean {
  try {
    // A cloned link can lead to a device or to a file in /proc, which have no size and may have no end.
    const { size } = statSync(path);
    return size > 0 && size <= SETTINGS_BYTES && readFileSync(path, "utf8").includes(command);
  } catch {
    // The host cannot run hooks from a file that cannot be read.
    return false;
  }
}
