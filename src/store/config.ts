import { realpathSync } from "node:fs";
import { join } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";
import { type JsonNode, readTree } from "../text/json-tree.ts";
import { lineAt } from "../text/lines.ts";
import { privateFolder } from "./private-folder.ts";
import { readTextFile, type TextFile } from "./read-file.ts";
import {
  type Config,
  type ConfigFile,
  describeValues,
  readSetting,
  type ScanPolicy,
  SETTINGS,
  type Settings,
  settingNamed,
  settingOf,
  settingsFrom,
} from "./settings.ts";
import type { Store } from "./stores.ts";
import type { Workspace } from "./workspace.ts";

export const CONFIG_VERSION = 1;
const CONFIG_BYTES = 1024 * 1024;

interface ParsedConfig {
  path: string;
  file: TextFile;
  properties: JsonNode[];
}

/** A config file that cannot be used. */
export class ConfigError extends EngramError {
  readonly file: string;
  readonly line: number | undefined;
  readonly reason: string;

  constructor(file: string, line: number | undefined, reason: string, hint = "Correct the file.") {
    super("unreadable", `${file}${line ? `:${line}` : ""}: ${reason}.`, hint);
    this.file = file;
    this.line = line;
    this.reason = reason;
  }
}

/** The settings in force in a workspace. */
export function readSettings(workspace: Workspace): Settings {
  const { project, home } = workspace;
  return settingsFrom({
    project: project ? readConfig(project.folder, "project") : {},
    personal: readConfig(home, "personal"),
    repository: readConfig(privateFolder(workspace), "repository"),
  });
}

export function scanPolicy({ folder, scope }: Store): ScanPolicy {
  if (scope === "inbox" || scope === "journal") return "block";
  const name = scope === "project" ? "secretScan" : "personalSecretScan";
  return readConfig(folder, scope)[name] ?? SETTINGS[name].default;
}

/** Reads the keys that this scope may set. Other keys, such as another tool's, are left alone. */
export function readConfig(folder: string, scope: ConfigFile): Config {
  return settingsIn(parseConfig(folder, scope), scope);
}

export function settingsIn({ path, file, properties }: ParsedConfig, scope: ConfigFile): Config {
  const config: Record<string, unknown> = {};
  for (const { key = "", from, value } of properties) {
    const fail = (reason: string, hint?: string): never => {
      throw new ConfigError(path, lineAt(file.text, from), reason, hint);
    };
    if (key === "version" && Number(value) > CONFIG_VERSION) {
      fail("a newer engram wrote this store", "Upgrade engram.");
    }
    const name = settingNamed(key);
    if (!name || !settingOf(name).files.includes(scope) || value === null) continue;
    const setting =
      readSetting(name, typeof value === "object" ? {} : value) ?? fail(`${name} must be ${describeValues(name)}`);
    if (name in config && config[name] !== setting) fail(`${name} is given twice`);
    config[name] = setting;
  }
  return config;
}

export function parseConfig(folder: string, scope: ConfigFile): ParsedConfig {
  const named = join(folder, "config.json");
  // People link their own config from a dotfiles repository; a project's link could lead anywhere.
  const path = scope === "personal" ? (unlessMissing(() => realpathSync.native(named)) ?? named) : named;
  const file = readTextFile(path, CONFIG_BYTES) ?? { text: "", encoding: "utf-8", byteOrderMark: false };
  if ("code" in file) throw new ConfigError(path, file.line, file.message, file.hint);
  const root = readTree(file.text);
  if ("fault" in root) throw new ConfigError(path, root.line, root.fault);
  if (root.value !== undefined && file.text[root.start] !== "{")
    throw new ConfigError(path, 1, "it must be a JSON object");
  return { path, file, properties: root.children };
}
