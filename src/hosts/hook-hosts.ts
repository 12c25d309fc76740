import type { Moment, ToolOutcome } from "../context/events.ts";
import type { HookHostName } from "../setup/locations.ts";
import { type Fields, fieldsOf, parseFields, textOf } from "../text/json.ts";
import { claudeOutput, cursorOutput, geminiOutput, type Reply } from "./outputs.ts";

export interface HookHost {
  events: Record<string, Moment["kind"]>;
  takesContext: Moment["kind"][];
  canAsk: boolean;
  outcome(payload: Fields): ToolOutcome;
  output(reply: Reply, eventName: string): Fields;
}

const CODEX_EVENTS: HookHost["events"] = {
  SessionStart: "start",
  SubagentStart: "subagent-start",
  UserPromptSubmit: "prompt",
  PreToolUse: "before-tool",
  PostToolUse: "after-tool",
  Stop: "stop",
  SessionEnd: "end",
};

export const HOOK_HOSTS: Record<HookHostName, HookHost> = {
  claude: {
    events: { ...CODEX_EVENTS, PostToolUseFailure: "after-tool" },
    takesContext: ["start", "compaction", "subagent-start", "prompt", "before-tool", "after-tool"],
    canAsk: true,
    outcome: (payload) => ({ error: textOf(payload.error) }),
    output: claudeOutput,
  },
  codex: {
    events: CODEX_EVENTS,
    takesContext: ["start", "compaction", "subagent-start", "prompt", "before-tool", "after-tool"],
    canAsk: false,
    outcome: codexOutcome,
    output: claudeOutput,
  },
  gemini: {
    // PreCompress is no sign of compaction: it fires before every model request.
    events: {
      SessionStart: "start",
      BeforeAgent: "prompt",
      BeforeTool: "before-tool",
      AfterTool: "after-tool",
      AfterAgent: "stop",
      SessionEnd: "end",
    },
    takesContext: ["start", "prompt", "after-tool"],
    // Gemini knows "ask", but without a terminal it then hangs.
    canAsk: false,
    outcome: geminiOutcome,
    output: geminiOutput,
  },
  cursor: {
    events: {
      sessionStart: "start",
      preCompact: "compaction",
      beforeSubmitPrompt: "prompt",
      preToolUse: "before-tool",
      postToolUse: "after-tool",
      postToolUseFailure: "after-tool",
      stop: "stop",
      sessionEnd: "end",
    },
    takesContext: ["start", "prompt", "after-tool"],
    canAsk: false,
    outcome: cursorOutcome,
    output: cursorOutput,
  },
};

/** Codex sends what a command printed, but not its exit code. */
function codexOutcome({ tool_name, tool_response }: Fields): ToolOutcome {
  const output = textOf(tool_response);
  if (tool_name === "Bash") return { output };
  return /^Exit code: [^0]/.test(output ?? "") ? { error: output } : {};
}

function geminiOutcome({ tool_name, tool_response }: Fields): ToolOutcome {
  const { error, llmContent, returnDisplay } = fieldsOf(tool_response);
  const report = textOf(llmContent) ?? "";
  const failed = tool_name === "run_shell_command" && /^Exit Code: [^0]/m.test(report);
  return { error: failed ? textOf(returnDisplay) || report : textOf(fieldsOf(error).message) };
}

function cursorOutcome({ tool_name, tool_output, error_message }: Fields): ToolOutcome {
  const { exitCode, output, stdout, stderr } = parseFields(tool_name === "Shell" ? (textOf(tool_output) ?? "") : "");
  if (!exitCode) return { error: textOf(error_message) };
  return { error: [output, stdout, stderr].filter(textOf).join("\n") || `Exit code ${exitCode}` };
}
