import { matchesGlob } from "../../text/glob.ts";
import { oneLine, printable } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import type { RuleSetting } from "../config.ts";
import { below, resolvePath, type Site } from "../paths.ts";
import { matchesWords, patternWords } from "../pattern.ts";
import type { Step } from "../shell/step.ts";
import type { EntryRule, Rule } from "./rule.ts";

const QUOTE_BYTES = 300;

/** A rule from a guard.json file. */
export function configuredRule(id: string, setting: RuleSetting, owner: "personal" | "team"): Rule {
  const { command, path, access, reason, level = "block" } = setting;
  const subject = command ? `against ${quoted(command)}` : `that protects ${quoted(path ?? "")}`;
  return {
    id,
    level,
    why: `${owner === "team" ? "The team" : "The user"} has a rule ${subject}${reason ? `: ${quoted(reason)}` : ""}.`,
    instead: "Find another way, or ask the user.",
    ...(command && commandMatcher(command, [])),
    ...(path && {
      file: (use, { site }) => (access !== "write" || use.access !== "read") && isNamedBy(path, use.path, site),
    }),
  };
}

export function entryRule({ id, title, gist, command, level, appliesTo = [] }: EntryRule): Rule {
  const said = [title, gist].flatMap((text) => (text ? [quoted(text)] : [])).join(": ");
  return {
    id: `entry:${id}`,
    level,
    why: said
      ? `The recorded decision ${id} rules out ${quoted(command)}. It says ${said}${said.endsWith('."') ? "" : "."}`
      : `The recorded decision ${id} rules this out.`,
    instead: `Follow that decision (\`engram show ${id}\`), or ask the user to supersede it.`,
    ...commandMatcher(command, appliesTo),
  };
}

function commandMatcher(text: string, appliesTo: string[]): Pick<Rule, "command" | "keyWords"> {
  const commands = patternWords(text);
  const last = commands.at(-1);
  if (!last) return {};
  return {
    command: (step, { site, steps }) =>
      matchesWords(last, step) &&
      commands.slice(0, -1).every((words) => steps.some((each) => matchesWords(words, each))) &&
      (appliesTo.length === 0 || pathsOf(step).some((path) => appliesTo.some((glob) => isNamedBy(glob, path, site)))),
    // Key words alone cannot tell where a command would run.
    keyWords: appliesTo.length === 0 ? [commands.flat().join(" ")] : [],
  };
}

/** Where a step works: its folder, and each word that could name a path, as in `npm --prefix web install`. */
function pathsOf({ cwd, args }: Step): string[] {
  return [cwd, ...args.map((word) => resolvePath(cwd, word.replace(/^--[\w-]+=/, "")))];
}

/** A glob starts at the project root, or at home with `~/`. A leading `/` is the root's or the disk's. */
function isNamedBy(glob: string, path: string, { root, home }: Site): boolean {
  const from = (folder: string, pattern: string): boolean => {
    const relative = below(folder, path);
    return relative !== undefined && matchesGlob(pattern.toLowerCase(), relative.toLowerCase());
  };
  if (glob.startsWith("~/")) return from(home, glob.slice(1));
  return from(root, glob) || (glob.startsWith("/") && from("/", glob));
}

/** Other people's words, as a short quotation that cannot pass for the guard's own. */
export function quoted(text: string): string {
  return `"${printable(shorten(oneLine(text), QUOTE_BYTES)).replaceAll('"', "'")}"`;
}
