import { GUARD_LEVELS } from "../entry/fields.ts";
import { PROFILES, type ProfileName } from "../store/profiles.ts";
import { emptySection, type GuardConfig, type RuleSetting, type Section, sectionFor } from "./config.ts";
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

/** What each party says about one rule. */
interface Claims {
  /** The user's setting for this repository. */
  here?: RuleSetting;
  /** The least level that the team requires. */
  floor?: Level;
  /** The user's setting for every repository. */
  everywhere?: RuleSetting;
  /** The user's default levels, which never apply to other people's rules. */
  defaults?: { here?: Level; everywhere?: Level };
  inProfile: boolean;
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
    const required = source === "built-in" ? team.rules.get(rule.id) : undefined;
    const fromOthers = source === "team" || source === "entry";
    const claims: Claims = {
      here: local.rules.get(rule.id),
      floor: required && (required.level ?? rule.level),
      everywhere: global.rules.get(rule.id),
      defaults: fromOthers ? undefined : { here: local.defaultLevel, everywhere: global.defaultLevel },
      inProfile: source !== "built-in" || rule.essential === true || mode !== "essential",
    };
    const enabled = isEnforced({ ...claims, inProfile: true });
    return { ...rule, level: levelOf(rule, claims), source, enabled, enforced: mode !== "off" && isEnforced(claims) };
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

function isEnforced({ here, floor, everywhere, inProfile }: Claims): boolean {
  if (here?.enabled !== undefined) return here.enabled;
  if (floor) return true;
  return everywhere?.enabled ?? inProfile;
}

function levelOf(rule: Rule, claims: Claims): Level {
  const { here, floor, everywhere, defaults } = claims;
  if (here?.level) return here.level;
  const own = defaults?.here ?? everywhere?.level ?? defaults?.everywhere ?? rule.level;
  if (!floor) return own;
  const onlyTeamWantsIt = !isEnforced({ ...claims, floor: undefined });
  return onlyTeamWantsIt || severity(floor) > severity(own) ? floor : own;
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
