import { forEachChild, parse, type SyntaxNode } from "unbash";
import { matchesWord } from "../text/glob.ts";
import { gitCommand, isOneOf, isOption } from "./shell/arguments.ts";
import { nestsDeeperThan } from "./shell/nesting.ts";
import { programName, type Step } from "./shell/step.ts";

export const TEXT_LIMIT = 1000;
const OPEN_BRACKET_LIMIT = 8;

/** Subcommands that are never the value of the option before them, as in `npm --silent run publish`. */
const VERBS = "run run-script exec dlx help view info search test add remove install uninstall";

const SPELLINGS = new Map([
  ["npm i", "install"],
  ["npm add", "install"],
  ["pnpm i", "install"],
  ["bun i", "install"],
  ["npm t", "test"],
  ["npm rm", "uninstall"],
  ["npm remove", "uninstall"],
]);

/** The program and words of each command in a rule's text, which is quoted as a shell would have it. */
export function patternWords(text: string): string[][] {
  return commandsIn(text.replaceAll("\u00a0", " ")).map(([name = "", ...words]) => [programName(name), ...words]);
}

function commandsIn(text: string): string[][] {
  // A rule that came with a clone must not stall or crash the parser, which would lift every other rule.
  const isUnfit = (): boolean => text.length > TEXT_LIMIT || nestsDeeperThan(OPEN_BRACKET_LIMIT, text);
  if (/^[\w \-./=:@*]*$/.test(text) || isUnfit()) return text.trim() ? [text.trim().split(/ +/)] : [];
  const commands: string[][] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.type !== "Command") forEachChild(node, collect);
    else if (node.name) commands.push([node.name, ...node.args].map((w) => (w.type === "Word" ? w.value : w.text)));
  };
  collect(parse(text));
  return commands;
}

/**
 * Whether a step is an instance of `words`: the same program and subcommand, the other operands in order, and the
 * options anywhere. The step may have more of each.
 */
export function matchesWords([name = "", ...words]: string[], step: Step): boolean {
  if (name !== step.program && !(step.program && name.includes("*") && matchesWord(name, step.program))) return false;
  // A rule against bare `pytest` usually asks for `uv run pytest`.
  if (words.length === 0) return !step.throughRunner;
  const git = step.program === "git" && !isOption(words[0] as string) ? gitCommand(step.args) : undefined;
  const args = git ? [git.verb, ...git.rest] : step.args;
  const spelled = (word: string): string => SPELLINGS.get(`${step.program} ${word}`) ?? word;
  const given = args.flatMap(split);
  const options = words.filter((word) => isOption(word) && word !== "--");
  if (!options.every((option) => hasOption(given, option))) return false;

  // A value beside its option is satisfied wherever that option stands.
  const isPaired = (word: string, at: number): boolean =>
    isOption(words[at - 1] ?? "") && hasOption(given, `${words[at - 1]}=${word}`);
  const operands = words.filter((word, at) => !isOption(word) && !isPaired(word, at)).map(spelled);
  const startsWithVerb = /^[a-z][\w:-]*$/i.test(words[0] as string);
  let found = 0;
  for (const [at, word] of given.entries()) {
    if (found === operands.length) break;
    if (isOption(word)) continue;
    const operand = operands[found] as string;
    const mayBeValue = (isOption(given[at - 1] ?? "") && !isOneOf(VERBS, word)) || word.startsWith("+");
    if (matchesWord(operand, spelled(word)) || (/[./]/.test(operand) && matchesWord(`*/${operand}`, word))) found++;
    else if (found === 0 && startsWithVerb && !mayBeValue) return false;
  }
  return found === operands.length;
}

function split(word: string): string[] {
  const equals = isOption(word) ? word.indexOf("=") : -1;
  return equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)];
}

/** Short options count however they are bundled: `-rf` is given by `-r -f`. */
function hasOption(given: string[], option: string): boolean {
  const [name = "", value] = split(option);
  const isBundle = (text: string): boolean => /^-[a-z]{1,4}$/i.test(text);
  if (value === undefined && isBundle(name)) {
    return [...name].every((letter) => given.some((word) => isBundle(word) && word.includes(letter)));
  }
  return given.some((word, at) => matchesWord(name, word) && matchesWord(value ?? "*", given[at + 1] ?? ""));
}
