import { execa } from "execa";
import { fieldsOf, parseFields, textOf } from "../text/json.ts";
import { type McpServer, MISSING_LINE } from "./commands.ts";
import type { HostName } from "./installers.ts";
import { isWindows, type SetupPlace } from "./place.ts";

// These run what a settings file says, so callers pass only parts that are exactly what install writes.

const HANDSHAKE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "engram-doctor", version: "1" } },
};

/** From engram's own folder, because Windows looks for a program in the current one first. */
function run({ packageDir }: SetupPlace, program: string, args: string[], input = "", env: SetupPlace["env"] = {}) {
  return execa(program, args, { cwd: packageDir, input, env, reject: false, timeout: 10_000 });
}

export async function versionOnPath(place: SetupPlace): Promise<string | undefined> {
  const { failed, stdout } = await run(place, "engram", ["--version"]);
  return failed && !stdout ? undefined : stdout;
}

/** Sends a hook its event as the host would. The event names no conversation, so the hook keeps no record of it. */
export async function runHook(
  host: HostName,
  { event, command, commandWindows }: { event: string; command: string; commandWindows?: string },
  cwd: string,
  place: SetupPlace,
): Promise<{ failure?: string; stdout: string; bytes: number; ms: number }> {
  const inPowerShell = isWindows(place) && (commandWindows || host === "gemini" || !command.startsWith("if "));
  const [shell, args] = inPowerShell
    ? ["powershell", ["-NoProfile", "-Command", commandWindows ?? command]]
    : ["sh", ["-c", command]];
  const payload = JSON.stringify({ hook_event_name: event, cwd, prompt: "Is engram working?" });
  const env = { CLAUDE_PROJECT_DIR: place.root, CLAUDE_PLUGIN_ROOT: undefined };
  const { failed, shortMessage, stdout = "", stderr, durationMs } = await run(place, shell, args, payload, env);
  const output = parseFields(stdout);
  const context = textOf(fieldsOf(output.hookSpecificOutput).additionalContext ?? output.additional_context) ?? "";
  const isGarbled = stdout !== "" && Object.keys(output).length === 0;
  return {
    failure: stderr || (failed ? shortMessage : isGarbled ? "its output is not JSON" : undefined),
    stdout,
    bytes: Buffer.byteLength(context),
    ms: Math.round(durationMs),
  };
}

export async function answersHandshake({ command, args }: McpServer, place: SetupPlace): Promise<boolean> {
  const expanded = args.map((arg) => (arg === `\${workspaceFolder}` ? place.packageDir : arg));
  const { stdout = "" } = await run(place, command, expanded, `${JSON.stringify(HANDSHAKE)}\n`);
  return stdout.includes('"serverInfo"') && !stdout.includes(MISSING_LINE);
}
