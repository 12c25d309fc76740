import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ToolCall } from "../context/events.ts";
import { TOOLS } from "../setup/host-tools.ts";
import type { AgentName } from "../setup/locations.ts";
import { type Fields, fieldsOf, listOf } from "../text/json.ts";
import { patchWrites } from "./patch.ts";

/** The other hosts' shell tools run PowerShell on Windows, even those named for Bash. */
const BASH_ON_WINDOWS: AgentName[] = ["claude", "pi"];
/** These drop the `@` that a model copies from a file mention. */
const MENTION_PATHS: AgentName[] = ["pi", "openclaw"];

const PATH_KEYS = ["file_path", "filePath", "path", "notebook_path"];
const TEXT_KEYS = ["content", "contents", "new_string", "newString", "newText", "new_source"];
const PATCH_KEYS = ["command", "patchText", "input"];
const FOLDER_KEYS = ["workdir", "dir_path", "working_directory", "cwd"];

export function toToolCall(
  host: AgentName,
  name: string,
  rawInput: unknown,
  cwd: string,
  platform: NodeJS.Platform = process.platform,
): ToolCall {
  const input = fieldsOf(rawInput);
  const kind = Object.hasOwn(TOOLS[host], name) ? TOOLS[host][name] : undefined;
  const locate = (path: string): string => absolute(MENTION_PATHS.includes(host) ? path.replace(/^@/, "") : path, cwd);
  const paths = texts(input, PATH_KEYS).filter(Boolean).map(locate);
  const call: ToolCall = { name, reads: [], writes: [] };
  switch (kind) {
    case undefined:
      return call;
    case "read":
      return { ...call, reads: paths };
    case "shell":
    case "powershell": {
      if (typeof input.command !== "string") return call;
      const powershell = kind === "powershell" || (platform === "win32" && !BASH_ON_WINDOWS.includes(host));
      const folder = absolute(texts(input, FOLDER_KEYS)[0] ?? "", cwd);
      return { ...call, shell: { command: input.command, kind: powershell ? "powershell" : "bash", cwd: folder } };
    }
    case "patch": {
      const writes = texts(input, PATCH_KEYS).flatMap(patchWrites);
      return { ...call, writes: writes.map((write) => ({ ...write, path: locate(write.path) })) };
    }
    default: {
      const passages = [input, ...listOf(input.edits)].flatMap((edit) => texts(fieldsOf(edit), TEXT_KEYS));
      const text = passages.length > 0 ? passages.join("\n") : undefined;
      return { ...call, writes: paths.map((path) => ({ path, action: kind, text })) };
    }
  }
}

function texts(fields: Fields, keys: string[]): string[] {
  return keys.map((key) => fields[key]).filter((value) => typeof value === "string");
}

function absolute(path: string, cwd: string): string {
  return /^~(?:$|[\\/])/.test(path) ? resolve(homedir(), `.${path.slice(1)}`) : resolve(cwd, path);
}
