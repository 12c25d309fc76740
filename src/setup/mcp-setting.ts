import { isDeepStrictEqual } from "node:util";
import { fieldsOf, listOf } from "../text/json.ts";
import { isLaunchedServer, type McpServer } from "./commands.ts";
import type { InstalledPart } from "./document.ts";
import type { Setting } from "./json-setting.ts";

export function mcpSetting(server: McpServer): Setting {
  return {
    path: ["mcpServers"],
    key: "engram",
    value: server,
    owns: (value) => isOwnServer(value, server),
    parts: serverParts,
  };
}

/** Another tool is called engram too, so the name alone proves nothing. */
export function isOwnServer(value: unknown, server: McpServer): boolean {
  const { command, args } = fieldsOf(value);
  return isLaunchedServer(value) || isDeepStrictEqual({ command, args }, server);
}

export function serverParts(value: unknown): InstalledPart[] {
  const { command, args } = fieldsOf(value);
  return [{ kind: "mcp", command: String(command), args: listOf(args).map(String) }];
}
