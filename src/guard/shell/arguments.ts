export interface Arguments {
  options: [name: string, value: string | undefined][];
  operands: string[];
  /** How many operands came before `--`, when there is one. */
  beforeDashes?: number;
}

/** Names separated by spaces, which keeps the tables of programs short. */
export type Names = string;

export function isOneOf(names: Names, word: string | undefined): boolean {
  return !!word && !word.includes(" ") && ` ${names} `.includes(` ${word} `);
}

/** Reads words as getopt does. `valued` says which options take a value. */
export function parseArguments(
  words: string[],
  valued: Names | ((name: string, next: string) => boolean) = "",
  until: "end" | "first-operand" = "end",
): Arguments {
  const parsed: Arguments = { options: [], operands: [] };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    const takesValue = (name: string): boolean =>
      typeof valued === "string" ? isOneOf(valued, name) : valued(name, words[at + 1] ?? "");
    if (word === "--") {
      return { ...parsed, operands: parsed.operands.concat(words.slice(at + 1)), beforeDashes: parsed.operands.length };
    }
    if (!isOption(word)) {
      if (until === "first-operand") return { ...parsed, operands: words.slice(at) };
      parsed.operands.push(word);
    } else if (word.startsWith("--") && word.includes("=")) {
      parsed.options.push([word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)]);
    } else if (word.startsWith("--") || (typeof valued === "string" && takesValue(word))) {
      parsed.options.push([word, takesValue(word) ? words[++at] : undefined]);
    } else {
      for (let letter = 1; letter < word.length; letter++) {
        const name = `-${word[letter]}`;
        const value = takesValue(name) ? word.slice(letter + 1) || words[++at] : undefined;
        parsed.options.push([name, value]);
        if (value !== undefined) break;
      }
    }
  }
  return parsed;
}

/** For programs with too many valued options to list: every option takes a value, except `switches`. */
export function allBut(switches: Names): (name: string, next: string) => boolean {
  return (name, next) => !isOneOf(switches, name) && !isOption(next);
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith("-");
}

/** Whether one of the options is given, and not as `--name=false`. */
export function has({ options }: Arguments, names: Names): boolean {
  return options.some(([name, value]) => isOneOf(names, name) && value !== "false");
}

export function valuesOf({ options }: Arguments, names: Names): string[] {
  return options.flatMap(([name, value]) => (isOneOf(names, name) && value !== undefined ? [value] : []));
}

const GIT_VALUED = "-C -c --git-dir --work-tree --namespace --config-env";

/** Splits git's words at its subcommand. `folders` are those that `-C` enters. */
export function gitCommand(args: string[]): { verb: string; rest: string[]; folders: string[] } {
  const global = parseArguments(args, GIT_VALUED, "first-operand");
  return { verb: global.operands[0] ?? "", rest: global.operands.slice(1), folders: valuesOf(global, "-C") };
}
