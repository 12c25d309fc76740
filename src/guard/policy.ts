import { GUARD_LEVELS } from "../entry/fields.ts";
import { PROFILES, type ProfileName } from "../store/profiles.ts";
import { emptySection, type GuardConfig, type Section, sectionFor } from "./config.ts";
import { BUILT_IN_RULES } from "./rules/built-in.ts";
import type { EntryRule, Level, Rule } from "./rules/rule.ts";
import { configuredRule, entryRule } from "./rules/written.ts";

export interface PolicySources {
  /** Leave it out to judge with every rule, as `guard check` does. */
  profile?: ProfileName;
  personal?: GuardConfig;
  team?: Section;
  /** The key of this repository in the personal file: the main checkout's root. */
  repository?: string;
  entries?: EntryRule[];
  /** Other people read the verdict, so personal rules apply but their reasons are not quoted. */
  shared?: boolean;
}

export interface ListedRule extends Rule {
  source: "built-in" | "personal" | "team" | "entry";
  /** False when the user has turned it off. */
  enabled: boolean;
  /** Whether it is enabled and the profile applies it. */
  enforced: boolean;
}

export interface Policy {
  /** The rules in force, each with its final level. */
  rules: Rule[];
  allowed: string[];
  entries: EntryRule[];
  /** The most that the profile lets any match do. */
  ceiling: Level;
}

export function buildPolicy(sources: PolicySources = {}): Policy {
  const ceiling = sources.profile && PROFILES[sources.profile].guard === "warn" ? "warn" : "block";
  const enforced = listRules(sources).filter((rule) => rule.enforced);
  return {
    rules: enforced.map((rule) => ({ ...rule, level: milder(rule.level, ceiling) })),
    allowed: personalSections(sources).flatMap(({ allow }) => allow.map(({ command }) => command)),
    entries: sources.entries ?? [],
    ceiling,
  };
}

/** Every rule with its settings applied. The user's settings for this repository beat the team's floor; global ones do not. */
export function listRules(sources: PolicySources = {}): ListedRule[] {
  const { profile, team = emptySection(), entries = [] } = sources;
  const [global, local] = personalSections(sources);
  const mode = profile ? PROFILES[profile].guard : "all";

  const settle = (rule: Rule, source: ListedRule["source"]): ListedRule => {
    const [wide, near] = [global.rules.get(rule.id), local.rules.get(rule.id)];
    const fromOthers = source === "team" || source === "entry";
    const ownLevel = fromOthers
      ? (wide?.level ?? rule.level)
      : (local.defaultLevel ?? wide?.level ?? global.defaultLevel ?? rule.level);
    const routine = source === "built-in" && !rule.essential && mode === "essential";
    const wanted = near?.enabled ?? wide?.enabled ?? !routine;
    const required = source === "built-in" ? team.rules.get(rule.id) : undefined;
    const floor = required && (required.level ?? rule.level);
    const level = near?.level ?? (floor && (!wanted || severity(floor) > severity(ownLevel)) ? floor : ownLevel);
    const enabled = near?.enabled ?? (floor !== undefined || wide?.enabled !== false);
    return { ...rule, level, source, enabled, enforced: mode !== "off" && enabled && (wanted || floor !== undefined) };
  };
  const written = (rules: Section["rules"], owner: "personal" | "team"): ListedRule[] =>
    [...rules].flatMap(([id, setting]) => {
      const reason = owner === "personal" && sources.shared ? undefined : setting.reason;
      return setting.command || setting.path ? [settle(configuredRule(id, { ...setting, reason }, owner), owner)] : [];
    });

  return [
    ...BUILT_IN_RULES.map((rule) => settle(rule, "built-in")),
    ...written(global.rules, "personal"),
    ...written(local.rules, "personal"),
    ...written(team.rules, "team"),
    ...entries.map((entry) => settle(entryRule(entry), "entry")),
  ];
}

export function severity(level: Level): number {
  return GUARD_LEVELS.indexOf(level);
}

export function milder(first: Level, second: Level): Level {
  return severity(first) < severity(second) ? first : second;
}

function personalSections({ personal, repository }: PolicySources): [global: Section, local: Section] {
  return [
    personal ?? emptySection(),
    (personal && repository && sectionFor(personal, repository)?.[1]) || emptySection(),
  ];
}
