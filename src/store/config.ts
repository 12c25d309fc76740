import { realpathSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, modify, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { EngramError, unlessMissing } from "../errors.ts";
import { lineAt } from "../text/lines.ts";
import { unlessTooDeep } from "../text/nesting.ts";
import { writeFileAtomic } from "./atomic-file.ts";
import { privateFolder } from "./private-folder.ts";
import { encodeFile, readTextFile, type TextFile } from "./read-file.ts";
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

function settingsIn({ path, file, properties }: ReturnType<typeof parseConfig>, scope: ConfigFile): Config {
  const config: Record<string, unknown> = {};
  for (const [key, value] of properties) {
    const fail = (reason: string, hint?: string): never => {
      throw new ConfigError(path, lineAt(file.text, key.offset), reason, hint);
    };
    if (key.value === "version" && Number(value.value) > CONFIG_VERSION) {
      fail("a newer engram wrote this store", "Upgrade engram.");
    }
    const name = settingNamed(key.value);
    if (!name || !settingOf(name).files.includes(scope) || value.type === "null") continue;
    const setting = readSetting(name, value.value ?? {}) ?? fail(`${name} must be ${describeValues(name)}`);
    if (name in config && config[name] !== setting) fail(`${name} is given twice`);
    config[name] = setting;
  }
  return config;
}

/** Sets keys (undefined removes one), keeping the file's other keys, comments and layout. The caller holds the lock. */
export function updateConfig(folder: string, scope: ConfigFile, changes: Record<string, unknown>): void {
  const { path, file, properties } = parseConfig(folder, scope);
  // A file that would still be unusable, or is a newer engram's, is left as it is.
  const untouched = properties.filter(([key]) => !Object.hasOwn(changes, settingNamed(key.value) ?? key.value));
  settingsIn({ path, file, properties: untouched }, scope);
  const typed = new Map(properties.map(([key]) => [settingNamed(key.value) ?? key.value, key.value]));
  const eol = file.text.includes("\r\n") ? "\r\n" : "\n";
  let text = file.text.trim() ? file.text : "{}\n";
  for (const [name, value] of Object.entries({
    ...(!typed.has("version") && { version: CONFIG_VERSION }),
    ...changes,
  })) {
    const edits = modify(text, [typed.get(name) ?? name], value, {
      formattingOptions: { insertSpaces: true, tabSize: 2, eol },
    });
    text = applyEdits(text, edits);
  }
  if (text !== file.text) writeFileAtomic(path, encodeFile(text, file));
}

function parseConfig(folder: string, scope: ConfigFile): { path: string; file: TextFile; properties: [Node, Node][] } {
  const named = join(folder, "config.json");
  // People link their own config from a dotfiles repository; a project's link could lead anywhere.
  const path = scope === "personal" ? (unlessMissing(() => realpathSync.native(named)) ?? named) : named;
  const file = readTextFile(path, CONFIG_BYTES) ?? { text: "", encoding: "utf-8", byteOrderMark: false };
  if ("code" in file) throw new ConfigError(path, file.line, file.message, file.hint);
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const parsed = unlessTooDeep(() => ({ tree: parseTree(file.text, errors, options) }));
  if (!parsed) throw new ConfigError(path, undefined, "it is nested too deeply");
  const { tree } = parsed;
  const [error] = errors;
  if (error) {
    throw new ConfigError(path, lineAt(file.text, error.offset), `invalid JSON (${printParseErrorCode(error.error)})`);
  }
  if (tree && tree.type !== "object") throw new ConfigError(path, 1, "it must be a JSON object");
  return { path, file, properties: (tree?.children ?? []).map(({ children }) => children as [Node, Node]) };
}
