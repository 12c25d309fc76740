import { GUARD_LEVELS } from "../entry/fields.ts";
import { readSwitch } from "../text/switch.ts";
import { below, resolvePath } from "./paths.ts";
import { TEXT_LIMIT } from "./pattern.ts";
import { builtInRule } from "./rules/built-in.ts";
import type { Level } from "./rules/rule.ts";
import { quoted } from "./rules/written.ts";

const RULE_LIMIT = 200;

/** Settings for a rule. With `command` or `path` it defines one. */
export interface RuleSetting {
  enabled?: boolean;
  level?: Level;
  command?: string;
  path?: string;
  /** `write` leaves reading the path alone. */
  access?: "any" | "write";
  reason?: string;
}

export interface Section {
  defaultLevel?: Level;
  rules: Map<string, RuleSetting>;
  /** `position` is the item's index in the file, which may also hold items that could not be read. */
  allow: { command: string; reason?: string; position: number }[];
}

export interface GuardConfig extends Section {
  repositories: Map<string, Section>;
}

export type Owner = "personal" | "team";
type Report = (problem: string) => undefined;
type Readers<T> = { [Key in keyof T]-?: (value: unknown, where: string, report: Report) => T[Key] | undefined };

export function emptySection(): Section {
  return { rules: new Map(), allow: [] };
}

/** The key and settings of a repository, however its path was spelled. */
export function sectionFor({ repositories }: GuardConfig, repository: string): [string, Section] | undefined {
  return [...repositories].find(([key]) => below(resolvePath("/", key), resolvePath("/", repository)) === "");
}

/** Keeps what is valid in a parsed guard.json and reports the rest. Of a team's file, it keeps only what tightens. */
export function configFrom(json: unknown, owner: Owner): { config: GuardConfig; problems: string[] } {
  const problems: string[] = [];
  const report: Report = (problem) => void problems.push(problem);
  const personalOnly = (_: unknown, where: string) => report(`${where} is a personal setting, and is ignored here`);
  const teamReaders = { rules: teamRules, defaultLevel: personalOnly, allow: personalOnly, repositories: personalOnly };
  const read = fields<GuardConfig>(json, "", report, owner === "team" ? teamReaders : { ...SECTION, repositories });
  return { config: { ...emptySection(), repositories: new Map(), ...read }, problems };
}

const level = oneOf(GUARD_LEVELS);

const RULE: Readers<RuleSetting> = {
  enabled: (value, where, report) =>
    (typeof value === "object" ? undefined : readSwitch(String(value))) ?? report(`${where} must be true or false`),
  level,
  command: text,
  path: text,
  access: oneOf(["any", "write"] as const),
  reason: text,
};

const SECTION: Readers<Section> = { defaultLevel: level, rules, allow };

function fields<T>(value: unknown, where: string, report: Report, readers: Readers<T>): Partial<T> {
  const read: Partial<T> = {};
  const names = Object.keys(readers) as (keyof T & string)[];
  for (const [key, item] of members(value, where || "the file", report)) {
    const name = names.find((each) => each.toLowerCase() === key.toLowerCase());
    const result = name && item !== null ? readers[name](item, where ? `${where}.${name}` : name, report) : undefined;
    if (name && result !== undefined) read[name] = result;
    if (!name && key !== "$schema")
      report(`${where || "the file"} has ${quoted(key)}, which is not one of ${names.join(", ")}`);
  }
  return read;
}

function members(value: unknown, where: string, report: Report): [string, unknown][] {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return Object.entries(value);
  return report(`${where} must be an object`) ?? [];
}

function rules(value: unknown, where: string, report: Report): Section["rules"] {
  const read: Section["rules"] = new Map();
  const all = members(value, where, report);
  if (all.length > RULE_LIMIT) report(`${where} has more than ${RULE_LIMIT} rules, and the rest are ignored`);
  for (const [key, item] of all.slice(0, RULE_LIMIT)) {
    const id = key.toLowerCase();
    if (!/^[a-z0-9][\w:.-]{0,63}$/.test(id)) {
      report(`${where} has the id ${quoted(key)}; use up to 64 letters, digits and dashes`);
      continue;
    }
    const setting = fields(item, `${where}.${id}`, report, RULE);
    if (builtInRule(id) && (setting.command || setting.path))
      report(`${where}.${id} is built in, and cannot be redefined`);
    else if (setting.reason && !builtInRule(id) && !setting.command && !setting.path)
      report(`${where}.${id} needs a command or a path`);
    else read.set(id, setting);
  }
  return read;
}

function teamRules(value: unknown, where: string, report: Report): Section["rules"] {
  const read = rules(value, where, report);
  for (const [id, { enabled, command, path }] of read) {
    if (enabled === false) report(`${where}.${id} is ignored: a team's file cannot turn a rule off`);
    else if (!command && !path && !builtInRule(id))
      report(`${where}.${id} is not built in, so it needs a command or a path`);
    else continue;
    read.delete(id);
  }
  return read;
}

function allow(value: unknown, where: string, report: Report): Section["allow"] | undefined {
  if (!Array.isArray(value)) return report(`${where} must be a list`);
  return value.flatMap((item, position) => {
    const [object, place] = [typeof item === "string" ? { command: item } : item, `${where}[${position}]`];
    const { command, reason } = fields<{ command: string; reason: string }>(object, place, report, {
      command: text,
      reason: text,
    });
    return command ? [{ command, reason, position }] : (report(`${place} needs a command`) ?? []);
  });
}

function repositories(value: unknown, where: string, report: Report): GuardConfig["repositories"] {
  const section = (path: string, item: unknown): Section => ({
    ...emptySection(),
    ...fields(item, `${where}[${quoted(path)}]`, report, SECTION),
  });
  return new Map(members(value, where, report).map(([path, item]) => [path, section(path, item)]));
}

function text(value: unknown, where: string, report: Report): string | undefined {
  const fits = typeof value === "string" && value.trim() !== "" && value.length <= TEXT_LIMIT;
  return fits ? value.trim() : report(`${where} must be text of 1 to ${TEXT_LIMIT} characters`);
}

function oneOf<Choice extends string>(choices: readonly Choice[]) {
  return (value: unknown, where: string, report: Report): Choice | undefined =>
    choices.find((choice) => typeof value === "string" && choice === value.trim().toLowerCase()) ??
    report(`${where} must be one of ${choices.join(", ")}`);
}
