import type { ParsedScript, Word, WordPart } from "unbash";
import { expandBraces } from "../../text/glob.ts";
import { UNKNOWN, withHome } from "../paths.ts";

const VALUE_LIMIT = 256;

export interface Expander {
  home: string;
  /** Every value that the variable can have, such as the items of a loop. */
  variable(name: string): string[] | undefined;
  /** Reads a substituted command, and gives text that stands for its output. */
  substitute(script: ParsedScript | undefined, asFile: boolean): string;
  /** Reads the commands inside a part whose value cannot be told. */
  visit(part: WordPart): void;
  /** Counts work against the command's budget, and throws past it. */
  spend(characters: number): void;
}

/** The words that the shell could make of `word`. Globs stay as they are. */
export function expandWord(word: Word, expander: Expander): string[] {
  const { parts } = word;
  const values = parts ? expandParts(parts, expander) : [word.value];
  if (word.text.startsWith("~")) {
    const othersHome = (value: string): string => value.replace(/^~(?=[a-z])/, () => `${expander.home}/../`);
    return values.map((value) => othersHome(withHome(value, expander.home)));
  }
  const splits = parts?.length === 1 && parts[0]?.type.endsWith("Expansion");
  return splits ? values.flatMap((value) => value.split(/\s+/).filter(Boolean)) : values;
}

export function expandParts(parts: readonly WordPart[], expander: Expander): string[] {
  let values = [""];
  for (const part of parts) {
    const endings = expandPart(part, expander);
    const tooMany = values.length * endings.length > VALUE_LIMIT;
    expander.spend(tooMany ? Infinity : values.length * endings.reduce((sum, each) => sum + each.length + 1, 0));
    values = values.flatMap((start) => endings.map((ending) => start + ending));
  }
  return values;
}

function expandPart(part: WordPart, expander: Expander): string[] {
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, expander);
    case "SimpleExpansion":
      return expander.variable(part.text.slice(1)) ?? [UNKNOWN];
    case "CommandExpansion":
    case "ProcessSubstitution":
      return [expander.substitute(part.script, part.type === "ProcessSubstitution")];
    case "BraceExpansion": {
      const inside = part.parts ? expandParts(part.parts, expander).map((text) => `{${text}}`) : [part.text];
      return inside.flatMap((text) => (text.length < 4096 ? expandBraces(text) : undefined) ?? [UNKNOWN]);
    }
    case "ParameterExpansion": {
      expander.visit(part);
      const { prefix, operation } = part;
      const keepsValue = !prefix && (!operation || (operation.type === "Default" && !operation.operator.includes("+")));
      const values = (keepsValue ? expander.variable(part.parameter) : undefined) ?? [UNKNOWN];
      return operation ? values.map((value) => value || UNKNOWN) : values;
    }
    default:
      expander.visit(part);
      return [UNKNOWN];
  }
}
