import { join } from "node:path";

export type HookHostName = "claude" | "codex" | "gemini" | "cursor";
export type AgentName = HookHostName | "opencode" | "pi" | "openclaw";
export type InstallScope = "project" | "user";

export interface UserPlace {
  userHome: string;
  /** Hosts let variables move their folders. */
  env: Record<string, string | undefined>;
}

const USER_FOLDERS: Record<AgentName, (place: UserPlace) => string> = {
  claude: ({ env, userHome }) => env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
  codex: ({ env, userHome }) => env.CODEX_HOME || join(userHome, ".codex"),
  gemini: ({ env, userHome }) => join(env.GEMINI_CLI_HOME || userHome, ".gemini"),
  cursor: ({ userHome }) => join(userHome, ".cursor"),
  opencode: ({ env, userHome }) => join(env.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode"),
  pi: ({ env, userHome }) => env.PI_CODING_AGENT_DIR || join(userHome, ".pi", "agent"),
  openclaw: ({ env, userHome }) => env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || userHome, ".openclaw"),
};

/** A host's folder of settings, in a project root or for a user. */
export function hostFolder(host: AgentName, owner: string | UserPlace): string {
  return typeof owner === "string" ? join(owner, `.${host}`) : USER_FOLDERS[host](owner);
}

export function hooksFile(host: HookHostName, owner: string | UserPlace): string {
  return join(hostFolder(host, owner), host === "claude" || host === "gemini" ? "settings.json" : "hooks.json");
}

/** Codex and Cursor run both the user's hook and the project's, so the flag lets the project's stand down. */
export function hookCommand(host: HookHostName, scope: InstallScope): string {
  return `engram hook ${host}${scope === "user" && (host === "codex" || host === "cursor") ? " --global" : ""}`;
}
