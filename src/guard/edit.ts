import { EngramError } from "../errors.ts";
import { PROFILES } from "../store/profiles.ts";
import { type JsonPath, setValue } from "../text/json-splice.ts";
import { emptySection, type GuardConfig, type Section, sectionFor } from "./config.ts";
import { parseGuardFile } from "./config-file.ts";
import { TEXT_LIMIT } from "./pattern.ts";
import { listRules, type PolicySources } from "./policy.ts";
import type { Level } from "./rules/rule.ts";
import { quoted } from "./rules/written.ts";

export type GuardEdit =
  | { verb: "toggle"; rule: string }
  | { verb: "level"; rule: string; level: Level }
  | { verb: "allow"; command: string; reason?: string }
  | { verb: "deny"; command: string }
  | { verb: "defaults"; level: Level }
  | { verb: "reset" };

/** `repository` limits the edit to one repository; `team` and `entries` make their rules known, and `profile` which are on. */
export type EditTarget = Pick<PolicySources, "repository" | "profile" | "team" | "entries">;

type Change = [path: JsonPath, value: unknown];

/** The text of the personal guard.json after an edit. Comments, layout and other keys survive. */
export function editGuardFile(text: string, edit: GuardEdit, target: EditTarget = {}): string {
  if (edit.verb === "reset" && !target.repository) return "{}\n";
  const { config, problems } = parseGuardFile(text, "personal");
  if (problems.length > 0) {
    throw new EngramError(
      "unreadable",
      problems.join("\n"),
      "Correct the file, or start again with `engram guard reset`.",
    );
  }
  return changesFor(edit, config, target).reduce((edited, change) => setValue(edited, ...change), text);
}

function changesFor(edit: GuardEdit, config: GuardConfig, target: EditTarget): Change[] {
  const { repository } = target;
  const known = repository ? sectionFor(config, repository) : undefined;
  const base: JsonPath = repository ? ["repositories", known?.[0] ?? repository] : [];
  const section = repository ? (known?.[1] ?? emptySection()) : config;
  switch (edit.verb) {
    case "reset":
      return known ? [[base, undefined]] : [];
    case "defaults":
      return [[[...base, "defaultLevel"], edit.level]];
    case "level":
      requireRule(edit.rule, { ...target, personal: config });
      return [[[...base, "rules", edit.rule, "level"], edit.level]];
    case "toggle":
      return [[[...base, "rules", edit.rule, "enabled"], toggled(edit.rule, section, { ...target, personal: config })]];
    case "allow": {
      const [command, reason] = [edit.command.trim(), edit.reason?.trim() || undefined];
      if (!command || Math.max(command.length, reason?.length ?? 0) > TEXT_LIMIT) {
        throw new EngramError("usage", `An allowed command and its reason take 1 to ${TEXT_LIMIT} characters each.`);
      }
      const listed = section.allow.find((item) => item.command === command);
      return [[[...base, "allow", listed?.position ?? -1], { command, reason: reason ?? listed?.reason }]];
    }
    case "deny": {
      const others = [...config.repositories].map(([key, each]): [JsonPath, Section] => [["repositories", key], each]);
      return denials(edit.command.trim(), [[base, section], ...(repository ? [] : others)]);
    }
  }
}

/** The rule's next `enabled` in `section`. Where it is on without one, the setting goes, so that the profile decides again. */
function toggled(id: string, section: Section, sources: PolicySources): boolean | undefined {
  const { profile } = sources;
  if (profile && PROFILES[profile].guard === "off") {
    const hint = "Choose another with `engram config set profile <name>`.";
    throw new EngramError("refused", `The profile ${profile} enforces no rule.`, hint);
  }
  if (requireRule(id, sources).enforced) return false;
  delete section.rules.get(id)?.enabled;
  return requireRule(id, sources).enforced ? undefined : true;
}

function denials(command: string, sections: [JsonPath, Section][]): Change[] {
  const changes = sections.flatMap(([base, { allow }]) =>
    allow
      .filter((item) => item.command === command)
      .map(({ position }): Change => [[...base, "allow", position], undefined]),
  );
  if (changes.length > 0) return changes.reverse();
  throw new EngramError(
    "not_found",
    `${quoted(command)} is on no allow-list.`,
    "`engram guard config` shows the lists.",
  );
}

function requireRule(id: string, sources: PolicySources): { enforced: boolean } {
  const rule = listRules(sources).find((each) => each.id === id);
  if (!rule)
    throw new EngramError("not_found", `There is no guard rule ${quoted(id)}.`, "`engram guard rules` lists them.");
  return rule;
}
