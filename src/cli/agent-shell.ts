import { isTerminal, STDOUT } from "./output.ts";

/** What the hosts set in their agents' shells. AI_AGENT is Pi's, and that of hosts that engram has no hooks for. */
const MARKS = ["CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI", "CURSOR_AGENT", "OPENCODE", "OPENCLAW_SHELL", "AI_AGENT"];

/** A person's terminal can inherit the variables, from an editor that a host opened for example. */
export function isAgentShell(): boolean {
  return MARKS.some((name) => process.env[name]) && !isTerminal(STDOUT);
}
