import type { Answer, HostEvent, Verdict } from "../context/events.ts";
import type { Fields } from "../text/json.ts";

/** An answer cut down to what the event allows. */
export interface Reply {
  context?: string;
  warning?: string;
  refusal?: { action: "ask" | "deny"; reason: string };
  anotherTurn?: string;
}

export function replyTo(event: HostEvent, { context, verdict, anotherTurn }: Answer, canAsk: boolean): Reply {
  const refusal = event.kind === "before-tool" ? refusalOf(verdict, canAsk) : undefined;
  const warning = refusal ? undefined : verdict?.reason;
  // A warning goes to the person, and to the model too where the host allows.
  const forModel = event.takesContext ? [warning, context].filter(Boolean).join("\n\n") : "";
  return {
    context: forModel || undefined,
    warning,
    refusal,
    anotherTurn: (event.kind === "stop" && anotherTurn) || undefined,
  };
}

function refusalOf(verdict: Verdict | undefined, canAsk: boolean): Reply["refusal"] {
  if (!verdict || verdict.action === "warn") return undefined;
  return { action: verdict.action === "ask" && canAsk ? "ask" : "deny", reason: verdict.reason };
}

/** Never says "allow", which would skip the person's own permission prompt. Codex discards output with any other key. */
export function claudeOutput({ context, warning, refusal, anotherTurn }: Reply, hookEventName: string): Fields {
  const specific = {
    hookEventName,
    additionalContext: context,
    permissionDecision: refusal?.action,
    permissionDecisionReason: refusal?.reason,
  };
  return {
    hookSpecificOutput: context || refusal ? specific : undefined,
    systemMessage: warning,
    decision: anotherTurn && "block",
    reason: anotherTurn,
  };
}

export function geminiOutput({ context, warning, refusal, anotherTurn }: Reply, hookEventName: string): Fields {
  return {
    hookSpecificOutput: context && { hookEventName, additionalContext: context },
    systemMessage: warning,
    decision: refusal?.action ?? (anotherTurn && "deny"),
    reason: refusal?.reason ?? anotherTurn,
  };
}

export function cursorOutput({ context, warning, refusal, anotherTurn }: Reply, eventName: string): Fields {
  const message = refusal?.reason ?? warning;
  return {
    continue: eventName === "beforeSubmitPrompt" && context ? true : undefined,
    additional_context: context,
    permission: refusal?.action,
    user_message: message,
    agent_message: eventName === "preToolUse" ? message : undefined,
    followup_message: anotherTurn,
  };
}
