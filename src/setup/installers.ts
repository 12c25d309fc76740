import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { DIRECT_SERVER, launchedServer, type McpServer } from "./commands.ts";
import type { Document } from "./document.ts";
import { mentions } from "./files.ts";
import { gitDocuments, gitSteps } from "./git-documents.ts";
import { guidanceDocument } from "./guidance-document.ts";
import { hookSettings } from "./hook-settings.ts";
import { jsonDocument } from "./json-document.ts";
import type { Setting } from "./json-setting.ts";
import { type AgentName, type HookHostName, hooksFile, hostFolder, type InstallScope } from "./locations.ts";
import { mcpSetting } from "./mcp-setting.ts";
import { obsidianDocuments, vaultOf } from "./obsidian.ts";
import { isWindows, type Place } from "./place.ts";
import { skillDocuments } from "./skill-documents.ts";
import { codexServerDocument } from "./toml-document.ts";

export type HostName = AgentName | "agents-md" | "git" | "obsidian";

/** `root` is the project to install into; without it, the files are the user's. */
export interface Installer {
  label: string;
  scopes: InstallScope[];
  /** Its files in a project are one person's, and stay out of git. */
  ignoredByGit?: boolean;
  documents(place: Place, root: string | undefined): Document[];
  /** What the person must still do. */
  steps(place: Place, root: string | undefined): (string | false | undefined)[];
}

const OPENCLAW_ENTRY = { enabled: true, hooks: { allowConversationAccess: true } };

export const INSTALLERS: Record<HostName, Installer> = {
  claude: {
    label: "Claude Code",
    scopes: ["project", "user"],
    documents: (place, root) => [
      hooks("claude", place, root),
      mcp(
        root ? join(root, ".mcp.json") : join(place.env.CLAUDE_CONFIG_DIR || place.userHome, ".claude.json"),
        server(place, root),
      ),
    ],
    steps: (_, root) => [`Restart Claude Code${root ? " and approve the engram MCP server when it asks" : ""}.`],
  },
  codex: {
    label: "Codex",
    scopes: ["project", "user"],
    documents: (place, root) => [
      hooks("codex", place, root),
      codexServerDocument(join(hostFolder("codex", root ?? place), "config.toml"), server(place, root)),
      // Codex does not offer an MCP server's prompts.
      ...skillDocuments(join(hostFolder("codex", root ?? place), "skills")),
    ],
    steps: (_, root) => [
      `Restart Codex${root ? ", trust this project," : ""} and trust engram's hooks in /hooks. Until then it skips them in silence.`,
    ],
  },
  gemini: {
    label: "Gemini CLI",
    scopes: ["project", "user"],
    documents: (place, root) => [
      jsonDocument({
        path: hooksFile("gemini", root ?? place),
        holds: "hooks and MCP server",
        settings: [...hookSettings("gemini", root ? "project" : "user"), mcpSetting(server(place, root))],
      }),
    ],
    steps: (_, root) => [`Restart Gemini CLI${root ? " and trust this folder when it asks" : ""}.`],
  },
  cursor: {
    label: "Cursor",
    scopes: ["project", "user"],
    documents: (place, root) => [
      hooks("cursor", place, root, 1),
      mcp(join(hostFolder("cursor", root ?? place), "mcp.json"), server(place, root, `\${workspaceFolder}`)),
    ],
    steps: (place, root) => [
      "Restart Cursor and turn on the engram MCP server in its settings. engram is not tested against a running Cursor.",
      root &&
        isWindows(place) &&
        "Cursor's project hooks need sh. On Windows, also run: engram install cursor --global",
    ],
  },
  opencode: {
    label: "OpenCode",
    scopes: ["user"],
    documents(place) {
      const settings = [pluginSetting(["plugin"], pathToFileURL(place.packageDir).href)];
      const file = (name: string): Document =>
        jsonDocument({ path: join(hostFolder("opencode", place), name), holds: "plugin", settings });
      // Where both files exist, the list in the first replaces the other's.
      const [jsonc, json] = [file("opencode.jsonc"), file("opencode.json")];
      const useJsonc = existsSync(jsonc.path) && (!existsSync(json.path) || mentions(jsonc.path, '"plugin"'));
      return [
        { ...jsonc, passedOver: !useJsonc },
        { ...json, passedOver: useJsonc },
      ];
    },
    steps: () => ["Restart OpenCode."],
  },
  pi: {
    label: "Pi",
    scopes: ["user"],
    documents: (place) => [
      jsonDocument({
        path: join(hostFolder("pi", place), "settings.json"),
        holds: "plugin",
        settings: [pluginSetting(["packages"], place.packageDir)],
      }),
    ],
    steps: () => ["Restart Pi."],
  },
  openclaw: {
    label: "OpenClaw",
    scopes: ["user"],
    documents: (place) => [
      jsonDocument({
        path: place.env.OPENCLAW_CONFIG_PATH || join(hostFolder("openclaw", place), "openclaw.json"),
        holds: "plugin, allowed to read conversations",
        dialect: "json5",
        settings: [
          pluginSetting(["plugins", "load", "paths"], place.packageDir),
          { ...exactly(OPENCLAW_ENTRY), path: ["plugins", "entries"], key: "engram" },
          { ...exactly("engram"), path: ["plugins", "allow"], allowList: true },
        ],
      }),
    ],
    steps: () => ["Restart OpenClaw's gateway. engram uses the project in the agent's workspace folder."],
  },
  "agents-md": {
    label: "AGENTS.md",
    scopes: ["project"],
    documents({ guidance }, root = "") {
      const [agents, claude] = [join(root, "AGENTS.md"), join(root, "CLAUDE.md")];
      // Claude Code reads AGENTS.md only when there is no CLAUDE.md, so that file is never created.
      const needsOwnBlock = existsSync(claude) && !mentions(claude, "@AGENTS.md");
      return [
        { ...guidanceDocument(agents, guidance), passedOver: needsOwnBlock && !existsSync(agents) },
        { ...guidanceDocument(claude, guidance), passedOver: !needsOwnBlock },
      ];
    },
    steps: (_, root = "") => [
      existsSync(join(root, "AGENTS.override.md")) &&
        "Codex reads AGENTS.override.md instead: copy engram's block there.",
    ],
  },
  git: {
    label: "Git (merge driver and pre-commit check)",
    scopes: ["project"],
    documents: (_, root = "") => gitDocuments(root),
    steps: (_, root = "") => gitSteps(root),
  },
  obsidian: {
    label: "Obsidian",
    scopes: ["project"],
    ignoredByGit: true,
    documents: (_, root = "") => obsidianDocuments(root),
    steps: (_, root = "") => [`In Obsidian, open ${vaultOf(root)} as a vault.`],
  },
};

export const HOST_NAMES = Object.keys(INSTALLERS).filter(isHostName);

export function isHostName(name: string): name is HostName {
  return Object.hasOwn(INSTALLERS, name);
}

function hooks(host: HookHostName, place: Place, root: string | undefined, version?: number): Document {
  const settings = hookSettings(host, root ? "project" : "user");
  return jsonDocument({ path: hooksFile(host, root ?? place), holds: "hooks", settings, version });
}

function mcp(path: string, entry: McpServer): Document {
  return jsonDocument({ path, holds: "MCP server", settings: [mcpSetting(entry)] });
}

function server(place: Place, root: string | undefined, ...folder: string[]): McpServer {
  if (root) return launchedServer(...folder);
  return isWindows(place) ? launchedServer() : DIRECT_SERVER;
}

function pluginSetting(path: string[], location: string): Setting {
  return {
    path,
    value: location,
    // The package moves with each version of Node, and the old path must then be replaced.
    owns: (value) =>
      value === location || (typeof value === "string" && /[\\/]node_modules[\\/]engram-memory$/.test(value)),
    parts: (value) => [{ kind: "plugin", location: String(value) }],
  };
}

function exactly(value: unknown): Pick<Setting, "value" | "owns"> {
  return { value, owns: (found) => isDeepStrictEqual(found, value) };
}
