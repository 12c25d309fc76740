import type { CommandRow } from "./command.ts";

type Rows = [name: string, summary: string, load: CommandRow["load"], alias?: string][];

const GROUPS: Record<string, Rows> = {
  Remember: [
    ["init", "Create project memory in this repository", () => import("./commands/init.ts")],
    ["add", "Record an entry", () => import("./commands/add.ts")],
    ["edit", "Change an entry", () => import("./commands/edit.ts")],
    ["move", "Move an entry between project and personal memory", () => import("./commands/move.ts")],
    ["remove", "Delete an entry", () => import("./commands/remove.ts"), "rm"],
    ["ingest", "Propose entries from files, folders and URLs", () => import("./commands/ingest.ts")],
    ["inbox", "Accept or reject what was ingested or captured", () => import("./commands/inbox.ts")],
    ["task", "Keep track of work that outlives a conversation", () => import("./commands/task.ts")],
  ],
  Recall: [
    ["context", "Print a digest for an agent", () => import("./commands/context.ts")],
    ["recall", "Print the few entries that bear on a message or file", () => import("./commands/recall.ts")],
    ["search", "Find entries by relevance", () => import("./commands/search.ts")],
    ["list", "List entries, the last updated first", () => import("./commands/list.ts")],
    ["show", "Print one entry", () => import("./commands/show.ts")],
    ["links", "Show what an entry is linked with, or export the graph", () => import("./commands/links.ts")],
    ["ui", "Browse and review memory in a local page, or export one", () => import("./commands/ui.ts")],
  ],
  "Keep true": [
    ["review", "List entries that need a decision", () => import("./commands/review.ts")],
    ["check", "Check every file, for people and for CI", () => import("./commands/check.ts")],
    ["verify", "Record that an entry is still true of today's code", () => import("./commands/verify.ts")],
    ["impact", "Show what uses a file or symbol, and the entries tied to it", () => import("./commands/impact.ts")],
    ["diff", "Show what a range of commits means for memory", () => import("./commands/diff.ts")],
    ["curate", "Find duplicates, contradictions and other upkeep", () => import("./commands/curate.ts")],
    ["dedupe", "Give new ids to entries that share one", () => import("./commands/dedupe.ts")],
  ],
  Protect: [
    ["guard", "Judge commands, and change the rules", () => import("./commands/guard.ts")],
    [
      "provenance",
      "Read, verify and seal the log of writes and guard matches",
      () => import("./commands/provenance.ts"),
    ],
    ["trust", "Let agents have a withheld entry, or approve a task's evidence", () => import("./commands/trust.ts")],
  ],
  "Set up": [
    ["install", "Connect engram to your coding agents", () => import("./commands/install.ts")],
    ["uninstall", "Take engram out of your agents' settings", () => import("./commands/uninstall.ts")],
    ["inject", "Print instructions to paste into an agent's prompt", () => import("./commands/inject.ts")],
    ["mcp", "Serve the agent tools over MCP on standard input and output", () => import("./commands/mcp.ts")],
    ["hook", "Answer an agent host's event", () => import("./commands/hook.ts")],
    ["git", "What git runs after `engram install git`", () => import("./commands/git.ts")],
    ["config", "Read or change settings", () => import("./commands/config.ts")],
    ["status", "Show the state of memory at a glance", () => import("./commands/status.ts")],
    ["doctor", "Check the set-up, and run each installed hook", () => import("./commands/doctor.ts")],
    ["where", "Print the folders in use", () => import("./commands/where.ts")],
    ["completion", "Print tab completions for bash, zsh or fish", () => import("./commands/completion.ts")],
  ],
};

export const COMMANDS: CommandRow[] = Object.entries(GROUPS).flatMap(([group, rows]) =>
  rows.map(([name, summary, load, alias]) => ({ name, summary, load, alias, group })),
);
