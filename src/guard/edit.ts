import { applyEdits, findNodeAtLocation, type JSONPath, modify, type Node, parseTree } from "jsonc-parser";
import { EngramError } from "../errors.ts";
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

/** `repository` limits the edit to one repository; `team` and `entries` make their rules known. */
export type EditTarget = Pick<PolicySources, "repository" | "team" | "entries">;

type Change = [path: JSONPath, value: unknown];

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
  return changesFor(edit, config, target).reduce(applyChange, text.trim() ? text : "{}\n");
}

function applyChange(text: string, [wanted, value]: Change): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const at = (path: JSONPath): Node | undefined => tree && findNodeAtLocation(tree, path);
  const path: JSONPath = [];
  for (const key of wanted) {
    // The reader takes keys in any letter case, so the edit has to find them that way too.
    const typed = at(path)?.children?.map((property) => property.children?.[0]?.value);
    path.push(
      typed?.find((each) => typeof each === "string" && each.toLowerCase() === String(key).toLowerCase()) ?? key,
    );
  }
  const last = path.at(-1);
  const [before, item] = typeof last === "number" ? [at(path.with(-1, last - 1)), at(path)] : [];
  // jsonc-parser damages a one-line list when it removes the last item.
  if (value === undefined && before && item) {
    return text.slice(0, before.offset + before.length) + text.slice(item.offset + item.length);
  }
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol: text.includes("\r\n") ? "\r\n" : "\n" };
  return applyEdits(text, modify(text, path, value, at(path) && value !== undefined ? {} : { formattingOptions }));
}

function changesFor(edit: GuardEdit, config: GuardConfig, target: EditTarget): Change[] {
  const { repository } = target;
  const known = repository ? sectionFor(config, repository) : undefined;
  const base: JSONPath = repository ? ["repositories", known?.[0] ?? repository] : [];
  const section = repository ? (known?.[1] ?? emptySection()) : config;
  switch (edit.verb) {
    case "reset":
      return known ? [[base, undefined]] : [];
    case "defaults":
      return [[[...base, "defaultLevel"], edit.level]];
    case "level":
      requireRule(edit.rule, { ...target, personal: config });
      return [[[...base, "rules", edit.rule, "level"], edit.level]];
    case "toggle": {
      const enabled = requireRule(edit.rule, { ...target, personal: config }).enabled;
      const own = section.rules.get(edit.rule)?.enabled;
      // Turning a rule back on removes the setting, so that the profile decides again.
      const inherited = !repository || config.rules.get(edit.rule)?.enabled !== false;
      return [[[...base, "rules", edit.rule, "enabled"], own === false && inherited ? undefined : !enabled]];
    }
    case "allow": {
      const [command, reason] = [edit.command.trim(), edit.reason?.trim() || undefined];
      if (!command || Math.max(command.length, reason?.length ?? 0) > TEXT_LIMIT) {
        throw new EngramError("usage", `An allowed command and its reason take 1 to ${TEXT_LIMIT} characters each.`);
      }
      const listed = section.allow.find((item) => item.command === command);
      return [[[...base, "allow", listed?.position ?? -1], { command, reason: reason ?? listed?.reason }]];
    }
    case "deny": {
      const others = [...config.repositories].map(([key, each]): [JSONPath, Section] => [["repositories", key], each]);
      return denials(edit.command.trim(), [[base, section], ...(repository ? [] : others)]);
    }
  }
}

function denials(command: string, sections: [JSONPath, Section][]): Change[] {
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

function requireRule(id: string, sources: PolicySources): { enabled: boolean } {
  const rule = listRules(sources).find((each) => each.id === id);
  if (!rule)
    throw new EngramError("not_found", `There is no guard rule ${quoted(id)}.`, "`engram guard rules` lists them.");
  return rule;
}
