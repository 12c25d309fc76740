import type { FileWrite } from "../context/events.ts";
import type { AgentName } from "./locations.ts";

export type ToolKind = "shell" | "powershell" | "read" | "patch" | FileWrite["action"];

/** The tools of each host that engram understands, and so the ones worth starting a hook for. */
export const TOOLS: Record<AgentName, Record<string, ToolKind>> = {
  claude: {
    Bash: "shell",
    Monitor: "shell",
    PowerShell: "powershell",
    Read: "read",
    Write: "create",
    Edit: "edit",
    MultiEdit: "edit",
    NotebookEdit: "edit",
  },
  codex: { Bash: "shell", apply_patch: "patch" },
  gemini: { run_shell_command: "shell", read_file: "read", write_file: "create", replace: "edit" },
  cursor: { Shell: "shell", Read: "read", Write: "create", Delete: "delete" },
  opencode: { bash: "shell", read: "read", write: "create", edit: "edit", apply_patch: "patch" },
  pi: { bash: "shell", powershell: "powershell", read: "read", write: "create", edit: "edit" },
  openclaw: { exec: "shell", read: "read", write: "create", edit: "edit", apply_patch: "patch" },
};
