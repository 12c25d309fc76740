import type { Answer, HostEvent, Moment } from "../context/events.ts";
import { EngramError } from "../errors.ts";
import type { HookHostName } from "../setup/locations.ts";
import { type Fields, listOf, parseFields, textOf } from "../text/json.ts";
import { type HookRun, isAnsweredElsewhere } from "./duplicates.ts";
import { HOOK_HOSTS } from "./hook-hosts.ts";
import { replyTo } from "./outputs.ts";
import { toToolCall } from "./tool-calls.ts";

export interface HookCall {
  host: HookHostName;
  event: HostEvent;
  /** What to print before exiting with 0; empty when there is nothing to say. */
  stdout(answer: Answer): string;
}

export function isHookHost(name: string): name is HookHostName {
  return Object.hasOwn(HOOK_HOSTS, name);
}

/** Reads a hook's stdin. Gives undefined for an event that engram ignores or that another of its hooks answers. */
export function readHookCall(stdin: string, run: HookRun): HookCall | undefined {
  // Cursor on Windows sends up to two byte-order marks, which count as space here.
  const payload = parseFields(stdin.trimStart());
  const name = textOf(payload.hook_event_name);
  if (name === undefined) {
    const hint = "The host runs this command and sends the event as JSON.";
    throw new EngramError("unreadable", `The input of the ${run.host} hook is not a hook event`, hint);
  }
  // Cursor also runs Claude Code's hooks, with its own payloads.
  const host = "cursor_version" in payload ? "cursor" : run.host;
  const event = toEvent(host, name, payload);
  if (!event) return undefined;
  // A tool call is always judged: a cloned file could turn the guard off by merely claiming to hold a hook.
  if (event.kind !== "before-tool" && isAnsweredElsewhere(run, host, event.cwd)) return undefined;
  const { output, canAsk } = HOOK_HOSTS[host];
  const stdout = (answer: Answer): string => {
    const json = JSON.stringify(output(replyTo(event, answer, canAsk), name));
    return json === "{}" ? "" : `${json}\n`;
  };
  return { host, event, stdout };
}

function toEvent(host: HookHostName, name: string, payload: Fields): HostEvent | undefined {
  // Cursor writes a Windows root as /c:/work.
  const root = textOf(listOf(payload.workspace_roots)[0])?.replace(/^\/(?=[a-z]:)/i, "");
  const cwd = textOf(payload.cwd) || root || process.cwd();
  const moment = toMoment(host, name, payload, cwd);
  if (!moment) return undefined;
  return {
    ...moment,
    name,
    conversationId: textOf(payload.conversation_id) || textOf(payload.session_id) || undefined,
    agentId: textOf(payload.agent_id) || undefined,
    cwd,
    transcriptPath: textOf(payload.transcript_path) || undefined,
    takesContext: HOOK_HOSTS[host].takesContext.includes(moment.kind),
  };
}

function toMoment(host: HookHostName, name: string, payload: Fields, cwd: string): Moment | undefined {
  const { events, outcome } = HOOK_HOSTS[host];
  const kind = Object.hasOwn(events, name) ? events[name] : undefined;
  switch (kind) {
    case undefined:
      return undefined;
    case "start":
      return payload.source === "compact" ? { kind: "compaction" } : { kind, resumed: payload.source === "resume" };
    case "prompt":
      return { kind, prompt: withoutHookContext(textOf(payload.prompt) ?? "") };
    case "before-tool":
    case "after-tool": {
      const tool = toToolCall(host, textOf(payload.tool_name) ?? "", payload.tool_input, cwd);
      return kind === "before-tool" ? { kind, tool } : { kind, tool, ...outcome(payload) };
    }
    case "stop":
      // Cursor also sends this when the person interrupts, and they want no further turn.
      if (payload.status === "aborted") return undefined;
      return {
        kind,
        repeat: payload.stop_hook_active === true || Boolean(payload.loop_count),
        reply: textOf(payload.last_assistant_message),
      };
    default:
      return { kind };
  }
}

/** Headless Gemini puts the start hook's context in front of the prompt, with every `<` in it escaped. */
function withoutHookContext(prompt: string): string {
  return prompt.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, "");
}
