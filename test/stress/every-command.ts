/** Command lines that between them use every command, on entries 0001 to 0003 and a file src/net.py. */
export const READS = [
  "context",
  "context --full --path src",
  "context --query lighthouse",
  "recall lighthouse --path src/net.py",
  "search lighthouse",
  "list --all --full",
  "show 0001",
  "show 0002",
  "links",
  "review",
  "impact retry",
  "curate",
  "status",
  "task list",
  "task probe",
  "inbox list",
  "guard rules",
  "guard check ls",
  "provenance show 0001",
  "provenance log",
  "config",
  "where",
  "inject",
  "completion bash",
];

/** These may also fail for what they find. */
export const REPORTS = ["check", "check --since HEAD", "diff", "list --as-of HEAD", "provenance verify", "doctor"];

export const WRITES = [
  "add Later --anchor src/net.py#retry",
  "add Mine --scope personal",
  "edit 0001 --title Beacon",
  "verify 0002",
  "task add Port",
  "task done 0003",
  "trust 0003",
  "ingest . --accept",
  "ingest AGENTS.md",
  "inbox accept --all",
  "check --fix",
  "curate --apply",
  "dedupe",
  "provenance seal",
  "guard toggle npm-publish",
  "config set defaultType fact",
  "ui --export page.html",
  "init",
  "install claude agents-md git --yes",
  "git pre-commit",
  "uninstall claude agents-md git --yes",
  "move 0001",
  "remove 0002 --yes",
];

const READ_FILE = { tool_name: "Read", tool_input: { file_path: "src/net.py" } };

/** Claude Code's events in the order of a conversation. The command in the last one is judged, never run. */
export const EVENTS = {
  start: { hook_event_name: "SessionStart", source: "startup" },
  prompt: { hook_event_name: "UserPromptSubmit", prompt: "Where is the lighthouse?" },
  read: { hook_event_name: "PostToolUse", ...READ_FILE },
  write: { hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { file_path: ".engram/engrams/new.md" } },
  stop: { hook_event_name: "Stop" },
  end: { hook_event_name: "SessionEnd" },
  guarded: { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "engram guard reset" } },
};
