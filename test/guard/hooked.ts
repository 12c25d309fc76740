import { expect } from "vitest";
import { newProject } from "../support/engram.ts";

/** A project whose Claude Code hook can be sent events. Commands in them are judged, never run. */
export function hookedProject(options = {}) {
  const project = newProject(options);
  const send = (event, host = "claude") => {
    const input = JSON.stringify({ session_id: "s1", cwd: project.root, ...event });
    const { status, stdout, stderr } = project.run("hook", host, { input });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return JSON.parse(stdout || "{}");
  };
  const before = (tool_name, tool_input, more = {}) => {
    const { hookSpecificOutput: output, systemMessage } = send({
      hook_event_name: "PreToolUse",
      tool_name,
      tool_input,
      ...more,
    });
    const action = output?.permissionDecision ?? (systemMessage ? "warn" : "allow");
    return { action, reason: output?.permissionDecisionReason ?? systemMessage };
  };
  return {
    ...project,
    send,
    before,
    bash: (command, more) => before("Bash", { command }, more),
    stop: (repeat = false) => send({ hook_event_name: "Stop", stop_hook_active: repeat }),
    receipts: () => project.json("provenance", "log", "-n", "100").results,
  };
}
