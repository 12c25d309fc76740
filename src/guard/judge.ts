import { printable } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import { guessSteps, hasKeyWords, linesOfWords, vocabularyOf } from "./key-words.ts";
import { below, type Place, resolvePath, type Site, siteOf, UNKNOWN, withHome } from "./paths.ts";
import { milder, type Policy, severity } from "./policy.ts";
import type { Level, Rule } from "./rules/rule.ts";
import { readCommand } from "./shell/read-command.ts";
import { Reading } from "./shell/reading.ts";
import type { Step } from "./shell/step.ts";

export const COMMAND_LIMIT = 2 ** 20;
export const UNPARSED_LIMIT = 2 ** 15;

export type Call =
  | { kind: "command"; command: string; shell?: "bash" | "powershell" }
  | { kind: "path"; path: string; access: "read" | "write" | "remove"; text?: string };

export type Verdict =
  | { action: "allow"; rule: null; reason: null }
  | {
      action: Level;
      rule: string;
      /** Why, and what to do instead. */
      reason: string;
      /** What matched, for a receipt: a program with its subcommand and option names, or a path. Never a value. */
      subject: string;
    };

interface Match {
  rule: Rule;
  step?: Step;
  path?: string;
  /** Found by key words alone, so a person is asked and nothing is blocked outright. */
  guessed?: boolean;
}

const TOO_LONG: Rule = {
  id: "too-long",
  level: "ask",
  why: "This command is too long for the guard to judge.",
  instead: "Split it, and write long text with the file tool.",
};

const ALLOW: Verdict = { action: "allow", rule: null, reason: null };

/** Judges one tool call, without running anything or touching the disk. The most severe match wins. */
export function judge(call: Call, policy: Policy, place: Place): Verdict {
  if (policy.rules.length === 0) return ALLOW;
  const site = siteOf(place);
  const matches = call.kind === "path" ? pathMatches(call, policy, site) : commandMatches(call, policy, site);
  const levelOf = ({ rule, guessed }: Match): Level => milder(rule.level, guessed ? "ask" : "block");
  let worst: Match | undefined;
  for (const match of matches) {
    if (!worst || severity(levelOf(match)) > severity(levelOf(worst))) worst = match;
  }
  if (!worst) return ALLOW;
  const { rule, guessed } = worst;
  const doubt = guessed ? "The command could not be parsed, and has this rule's key words. " : "";
  const reason = `${doubt}${rule.why} ${rule.instead}`;
  return { action: levelOf(worst), rule: rule.id, reason, subject: subjectOf(worst, site) };
}

function pathMatches({ path, access, text = "" }: Call & { kind: "path" }, policy: Policy, site: Site): Match[] {
  const files = [{ path: resolvePath(site.cwd, withHome(path, site.home)), access }];
  const scope = { cwd: site.cwd, variables: new Map(), input: { steps: [] }, remote: false, depth: 0 };
  return matchesIn([new Reading(site).add(scope, { program: "", args: [], files })], policy, site, text);
}

function commandMatches({ command, shell }: Call & { kind: "command" }, policy: Policy, site: Site): Match[] {
  const tooLong = [{ rule: { ...TOO_LONG, level: milder(TOO_LONG.level, policy.ceiling) } }];
  if (command.length > COMMAND_LIMIT) return tooLong;
  const { steps, complete } = shell === "powershell" ? { steps: [], complete: false } : readCommand(command, site);
  let matches = matchesIn(steps, policy, site, command);
  for (const allowed of policy.allowed) {
    if (allowed.trim() === command.trim()) return [];
    if (matches.length > 0) matches = withoutAllowed(matches, steps, readCommand(allowed, site).steps, policy, site);
  }
  if (complete) return matches;
  return matches.concat(command.length > UNPARSED_LIMIT ? tooLong : guessedMatches(command, policy, site));
}

function matchesIn(steps: Step[], { rules, entries }: Policy, site: Site, text = ""): Match[] {
  const around = { site, steps, entries, text };
  const acting = steps.filter(({ args }) => !asksForHelp(args));
  const matches: Match[] = [];
  for (const rule of rules) {
    for (const step of acting) {
      if (rule.command?.(step, around)) matches.push({ rule, step });
      for (const use of step.files) if (rule.file?.(use, around, step)) matches.push({ rule, step, path: use.path });
    }
  }
  return matches;
}

/** In `bash -s -- --help` the option is for the script. */
function asksForHelp(args: string[]): boolean {
  return args.at(-1) === "--help" && !args.includes("--") && !args.includes("-s");
}

function guessedMatches(command: string, policy: Policy, site: Site): Match[] {
  const lines = linesOfWords(command);
  const vocabularies = lines.map(vocabularyOf);
  const byWords = policy.rules.filter(({ keyWords = [] }) =>
    keyWords.some((group) => hasKeyWords(group, vocabularies)),
  );
  const steps = lines.flatMap((words) => guessSteps(words, site));
  const matches = [...byWords.map((rule) => ({ rule })), ...matchesIn(steps, policy, site)];
  return matches.map((match) => ({ ...match, guessed: true }));
}

/**
 * An allowed command excuses a step that starts with its words, and only from what it would itself have matched:
 * allowing `cat .env` does not allow `cat .env id_rsa`. One of several steps has to be repeated exactly.
 */
function withoutAllowed(matches: Match[], steps: Step[], allowed: Step[], policy: Policy, site: Site): Match[] {
  const repeats = (model: Step, step: Step | undefined): boolean =>
    step?.program === model.program &&
    (allowed.length === 1 || step.args.length === model.args.length) &&
    model.args.every((word, at) => word === step.args[at]);
  const covered = new Set(
    steps.flatMap((_, start) =>
      allowed.every((model, at) => repeats(model, steps[start + at])) ? steps.slice(start, start + allowed.length) : [],
    ),
  );
  const excused = matchesIn(allowed, policy, site);
  return matches.filter(
    ({ rule, step, path }) =>
      !(step && covered.has(step) && excused.some((it) => it.rule === rule && it.path === path)),
  );
}

function subjectOf({ step, path }: Match, { root }: Site): string {
  const isPlain = (word: string, at: number): boolean =>
    /^(?:-[a-z]{1,3}|--[a-z-]{1,24})$/i.test(word) || (at === 0 && /^[a-z]{1,12}$/.test(word));
  const words = path ? [below(root, path) || path] : (step?.args.filter(isPlain) ?? []);
  const text = [step?.program ?? "", ...words].join(" ").trim();
  return printable(shorten(text.replace(new RegExp(`${UNKNOWN}(?:\\d+_\\d+${UNKNOWN})?`, "g"), "…"), 200));
}
