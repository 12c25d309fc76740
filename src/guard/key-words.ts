import { matchesWord } from "../text/glob.ts";
import { baseName, resolvePath, type Site, UNKNOWN, withHome } from "./paths.ts";
import { isOneOf } from "./shell/arguments.ts";
import { type FileUse, programName, type Step } from "./shell/step.ts";

const REMOVERS = "rm del erase rd rmdir ri remove-item";
const WRITERS = "> >> tee mv move cp copy set-content add-content clear-content out-file move-item copy-item new-item";
const HOME_VARIABLE = /\$\{?(?:env:)?(?:HOME|USERPROFILE)\b\}?|%USERPROFILE%/gi;

/** The words of each line of text that could not be parsed. Quotes count for nothing. */
export function linesOfWords(text: string): string[][] {
  const joined = text.replace(/[\\`]\r?\n/g, " ").replace(HOME_VARIABLE, "~");
  return joined.split("\n").map((line) => line.match(/\(\)|>>?|[|&;]|[^\s"'`|&;<>(){},]+/g) ?? []);
}

/** The words of a line in lower case, and the names that paths and `@file` words end in. */
export function vocabularyOf(words: string[]): Set<string> {
  return new Set(words.flatMap((word) => [word.toLowerCase(), programName(word.slice(word.indexOf("@") + 1))]));
}

/** Whether one line has a word for each key of the group. */
export function hasKeyWords(group: string, lines: Set<string>[]): boolean {
  const keys = group
    .toLowerCase()
    .split(" ")
    .map((key) => (key === "|" ? [key] : key.split("|")));
  const isIn = (line: Set<string>, choice: string): boolean =>
    line.has(choice) || (choice.includes("*") && [...line].some((word) => matchesWord(choice, word)));
  return lines.some((line) => keys.every((choices) => choices.some((choice) => isIn(line, choice))));
}

/** A guess at the commands of a line, in which any word that looks like a path is taken for one. */
export function guessSteps(words: string[], site: Site): Step[] {
  const commands: string[][] = [[]];
  for (const word of words) {
    if (isOneOf("| & ;", word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands
    .filter((command) => command.length > 0)
    .map(([name = "", ...args]) => {
      const access = guessAccess([name, ...args].map((word) => word.toLowerCase()));
      const files = args
        .filter((word) => !/^(?:-|\/[a-z]$)/i.test(word) && /[./\\~*]|_keys$/.test(word) && !isProperty(word))
        .map((word) => ({
          path: resolvePath(site.cwd, withHome(word, site.home).replace(/^[$%][^/\\]*/, UNKNOWN)),
          access,
        }));
      const plain = { input: [], originsOf: () => [], remote: false, throughRunner: false, forksItself: false };
      return { program: programName(name), args, cwd: site.cwd, files, ...plain };
    });
}

function guessAccess(words: string[]): FileUse["access"] {
  if (!words.some((word) => isOneOf(REMOVERS, word))) return words.some((w) => isOneOf(WRITERS, w)) ? "write" : "read";
  return words.some((word) => /^(?:-f?r|--recursive|\/s$)/.test(word)) ? "remove-tree" : "remove";
}

/** `$item.Key` and `process.env` are not files. */
function isProperty(word: string): boolean {
  return baseName(word) === word && /^(?:\$|process\.)/.test(word);
}
