import { type Fields, fieldsOf, listOf, textOf } from "../text/json.ts";
import { inEitherShell, inPowerShell, inShell, MISSING_LINE } from "./commands.ts";
import { TOOLS, type ToolKind } from "./host-tools.ts";
import type { Setting } from "./json-setting.ts";
import { type HookHostName, hookCommand, type InstallScope } from "./locations.ts";

interface HookFormat {
  /** Each event, with the tools that are worth starting a process for. The first is the start of a conversation. */
  events: Record<string, string | undefined>;
  /** Handlers stand directly in the event's list, not in groups. */
  flat?: boolean;
  /** The output that shows a line to someone who lacks engram. */
  notice: Fields;
  handler(command: string, otherwise: string | undefined, scope: InstallScope): Fields;
}

const TIMEOUT_SECONDS = 10;
const CLAUDE_SHELLS = toolsOf("claude", isShell);
const CLAUDE_FILES = toolsOf("claude", (kind) => !isShell(kind));
const CODEX_TOOLS = `^(${toolsOf("codex")})$`;
const GEMINI_TOOLS = `^(${toolsOf("gemini")})$`;
const CURSOR_TOOLS = `^(${toolsOf("cursor")})$`;

const FORMATS: Record<HookHostName, HookFormat> = {
  claude: {
    events: {
      SessionStart: undefined,
      SubagentStart: undefined,
      UserPromptSubmit: undefined,
      PreToolUse: `${CLAUDE_SHELLS}|${CLAUDE_FILES}`,
      PostToolUse: CLAUDE_FILES,
      PostToolUseFailure: CLAUDE_SHELLS,
      Stop: undefined,
      SessionEnd: undefined,
    },
    notice: { systemMessage: MISSING_LINE },
    handler: (command, otherwise) => ({
      type: "command",
      command: inShell(command, otherwise),
      timeout: TIMEOUT_SECONDS,
    }),
  },
  codex: {
    events: {
      SessionStart: undefined,
      SubagentStart: undefined,
      UserPromptSubmit: undefined,
      PreToolUse: CODEX_TOOLS,
      PostToolUse: CODEX_TOOLS,
      Stop: undefined,
      SessionEnd: undefined,
    },
    notice: { systemMessage: MISSING_LINE },
    handler: (command, otherwise) => ({
      type: "command",
      command: inShell(command, otherwise),
      commandWindows: inPowerShell(command, otherwise),
      timeout: TIMEOUT_SECONDS,
    }),
  },
  gemini: {
    events: {
      SessionStart: undefined,
      BeforeAgent: undefined,
      BeforeTool: GEMINI_TOOLS,
      AfterTool: GEMINI_TOOLS,
      AfterAgent: undefined,
      SessionEnd: undefined,
    },
    notice: { systemMessage: MISSING_LINE },
    handler: (command, otherwise) => ({
      name: "engram",
      type: "command",
      command: inEitherShell(command, otherwise),
      timeout: TIMEOUT_SECONDS * 1000,
    }),
  },
  cursor: {
    events: {
      sessionStart: undefined,
      preCompact: undefined,
      beforeSubmitPrompt: undefined,
      preToolUse: CURSOR_TOOLS,
      postToolUse: CURSOR_TOOLS,
      postToolUseFailure: `^${toolsOf("cursor", isShell)}$`,
      stop: undefined,
      sessionEnd: undefined,
    },
    flat: true,
    notice: { additional_context: MISSING_LINE },
    // The user's own hook is the bare command, which also runs in PowerShell.
    handler: (command, otherwise, scope) => ({
      command: scope === "user" ? command : inShell(command, otherwise),
      timeout: TIMEOUT_SECONDS,
    }),
  },
};

export function hookSettings(host: HookHostName, scope: InstallScope): Setting[] {
  const { events, flat, notice, handler } = FORMATS[host];
  const command = hookCommand(host, scope);
  return Object.entries(events).map(([event, matcher], index) => {
    const own = handler(command, index === 0 ? JSON.stringify(notice) : undefined, scope);
    const matching = matcher === undefined ? {} : { matcher };
    return {
      path: ["hooks", event],
      value: flat ? { ...own, ...matching } : { ...matching, hooks: [own] },
      group: flat ? undefined : "hooks",
      owns: (value) => commandOf(value) === own.command || commandOf(value).includes(`then ${command} || true;`),
      standsIn: (value) => handlersIn(value).some((each) => commandOf(each).includes(`engram hook ${host}`)),
      parts: (value) =>
        handlersIn(value).map((each) => ({
          kind: "hook",
          event,
          command: commandOf(each),
          commandWindows: textOf(fieldsOf(each).commandWindows),
        })),
    };
  });
}

function toolsOf(host: HookHostName, isWanted: (kind: ToolKind) => boolean = () => true): string {
  return Object.entries(TOOLS[host])
    .flatMap(([name, kind]) => (isWanted(kind) ? name : []))
    .join("|");
}

function isShell(kind: ToolKind): boolean {
  return kind === "shell" || kind === "powershell";
}

function handlersIn(item: unknown): unknown[] {
  return "hooks" in fieldsOf(item) ? listOf(fieldsOf(item).hooks) : [item];
}

function commandOf(handler: unknown): string {
  return textOf(fieldsOf(handler).command) ?? "";
}
