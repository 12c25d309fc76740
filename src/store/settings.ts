import { type MemoryScope, TYPES } from "../entry/fields.ts";
import { readSwitch } from "../text/switch.ts";
import { PROFILE_NAMES } from "./profiles.ts";

/** `repository` is this user's own file for one repository, in its private folder. */
export type ConfigFile = MemoryScope | "repository";

interface Setting {
  /** The files that may set it, the first one winning. A cloned repository can set only what lists `project`. */
  files: readonly ConfigFile[];
  values: "switch" | "text" | readonly string[];
  default?: boolean | string;
  description: string;
}

const SCAN_POLICIES = ["block", "warn", "off"] as const;
export type ScanPolicy = (typeof SCAN_POLICIES)[number];

export const SETTINGS = {
  tracked: {
    files: ["project"],
    values: "switch",
    default: true,
    description: "Whether .engram is committed. Setting it updates .gitignore.",
  },
  defaultType: {
    files: ["project", "personal"],
    values: TYPES,
    default: "note",
    description: "The type of an entry added without one.",
  },
  secretScan: {
    files: ["project"],
    values: SCAN_POLICIES,
    default: "block",
    description: "What a write to project memory does when the scan finds a secret or an injection.",
  },
  personalSecretScan: {
    files: ["personal"],
    values: SCAN_POLICIES,
    default: "warn",
    description: "The same for personal memory.",
  },
  author: { files: ["personal"], values: "text", description: "The author written into new entries." },
  editor: { files: ["personal"], values: "text", description: "The editor command, before $VISUAL and $EDITOR." },
  autoContext: {
    files: ["repository", "personal"],
    values: "switch",
    default: true,
    description: "Whether agents get the digest when a conversation starts.",
  },
  autoContextScope: {
    files: ["repository", "personal"],
    values: ["all", "project", "personal"],
    default: "all",
    description: "Which memory hooks and plugins deliver from, in the digest and in recall.",
  },
  autoRecall: {
    files: ["repository", "personal"],
    values: "switch",
    default: true,
    description: "Whether agents get the entries that bear on a prompt, a file or a failed command.",
  },
  profile: {
    files: ["repository", "personal"],
    values: PROFILE_NAMES,
    default: "balanced",
    description: "What hooks and plugins do: deliver memory, guard, check writes, and gate the end of a turn.",
  },
  autoCapture: {
    files: ["repository", "personal"],
    values: "switch",
    default: false,
    description: "Whether conversations go into your private journal, and lasting statements into the inbox.",
  },
  semantic: {
    files: ["personal"],
    values: "switch",
    default: false,
    description: "Whether search also matches by meaning. `engram install semantic` sets it.",
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

type ValueOf<Row extends Setting> = Row["values"] extends "switch"
  ? boolean
  : Row["values"] extends readonly (infer Choice)[]
    ? Choice
    : string;

/** What one config file sets. */
export type Config = { [Name in SettingName]?: ValueOf<(typeof SETTINGS)[Name]> };

/** The settings in force: those with a default always have a value. */
export type Settings = Config & {
  [Name in SettingName as (typeof SETTINGS)[Name] extends { default: unknown } ? Name : never]-?: ValueOf<
    (typeof SETTINGS)[Name]
  >;
};

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function settingOf(name: SettingName): Setting {
  return SETTINGS[name];
}

/** The settings in force, given what each file sets. */
export function settingsFrom(configs: Partial<Record<ConfigFile, Config>>): Settings {
  const values = SETTING_NAMES.map((name) => {
    const setting = settingOf(name);
    const set = setting.files.map((file) => configs[file]?.[name]).find((value) => value !== undefined);
    return [name, set ?? setting.default];
  });
  return Object.fromEntries(values) as Settings;
}

export function settingNamed(spelling: string): SettingName | undefined {
  const plain = spelling.toLowerCase().replace(/[-_ ]/g, "");
  return SETTING_NAMES.find((name) => name.toLowerCase() === plain);
}

/** The stored form of a typed value, or undefined when the setting does not take it. */
export function readSetting(name: SettingName, value: unknown): boolean | string | undefined {
  if (typeof value === "object") return undefined;
  const { values } = settingOf(name);
  const text = String(value).trim();
  if (values === "text") return text;
  if (values !== "switch") return values.find((choice) => choice === text.toLowerCase());
  return readSwitch(text);
}

export function describeValues(name: SettingName): string {
  const { values } = settingOf(name);
  return values === "switch" ? "on or off" : values === "text" ? "text" : `one of ${values.join(", ")}`;
}
