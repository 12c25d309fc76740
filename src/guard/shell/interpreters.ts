import { has, isOneOf, type Names, parseArguments, valuesOf } from "./arguments.ts";

/** Where an interpreter gets its program: from a word, from a file, or (with neither) from standard input. */
export interface Code {
  shell: boolean;
  inline?: string;
  file?: string;
}

const SHELLS = "sh bash zsh dash ksh ash fish";
const STANDARD_INPUT = "- /dev/stdin";

/** `inert` options mean that no program is read: a module runs, or syntax is checked. */
const INTERPRETERS = new Map<string, { inline: Names; valued?: Names; inert?: Names }>([
  ["python", { inline: "-c", valued: "-W -X", inert: "-m -V" }],
  ["node", { inline: "-e -p -pe --eval --print", valued: "-r --require --import --input-type", inert: "-c --check" }],
  ["bun", { inline: "-e -p --eval" }],
  ["deno", { inline: "" }],
  ["ruby", { inline: "-e", valued: "-r -I", inert: "-c" }],
  ["perl", { inline: "-e -E", valued: "-M -I" }],
  ["php", { inline: "-r -R", valued: "-d", inert: "-l" }],
  ["lua", { inline: "-e" }],
  ["pwsh", { inline: "-c -Command" }],
]);

export function codeOf(program: string, args: string[]): Code | undefined {
  if (program === "eval") return { shell: true, inline: args.join(" ") };
  if (isOneOf("source .", program)) return fromFile(true, args[0]);
  if (isOneOf(SHELLS, program)) {
    const parsed = parseArguments(args, "-o -O --rcfile", "first-operand");
    if (has(parsed, "-n --version")) return undefined;
    if (has(parsed, "-c")) return { shell: true, inline: parsed.operands[0] ?? "" };
    return fromFile(true, has(parsed, "-s") ? undefined : parsed.operands[0]);
  }
  const interpreter = INTERPRETERS.get(program);
  if (!interpreter) return undefined;
  const words = isOneOf("deno bun", program) && args[0] === "run" ? args.slice(1) : args;
  const parsed = parseArguments(words, `${interpreter.inline} ${interpreter.valued}`, "first-operand");
  if (has(parsed, `${interpreter.inert} --version`)) return undefined;
  const [inline] = valuesOf(parsed, interpreter.inline);
  if (inline !== undefined) return { shell: false, inline };
  return fromFile(false, parsed.beforeDashes === 0 && program === "php" ? undefined : parsed.operands[0]);
}

function fromFile(shell: boolean, file: string | undefined): Code {
  return { shell, file: isOneOf(STANDARD_INPUT, file) ? undefined : file };
}

const OPENS_FILE =
  /\b(open|Path|read|readFile(?:Sync)?|file_get_contents|(?:write|append)File(?:Sync)?)\(\s?["']([^"'\n]{1,500})["'](,\s?["'][wa]|\)\.write)?/g;
const RUNS_COMMAND = /\b(?:system|execSync|subprocess\.\w{1,12})\(\s?(["'])(.{1,500}?)\1/g;

/** The files that a short program in another language opens by a literal name. */
export function filesInCode(code: string): { name: string; writes: boolean }[] {
  return [...code.matchAll(OPENS_FILE)].map(([, call = "", name = "", mode]) => ({
    name,
    writes: mode !== undefined || /^(?:write|append)/.test(call),
  }));
}

/** The literal shell commands that a one-liner in another language runs. */
export function commandsInCode(code: string): string[] {
  return [...code.matchAll(RUNS_COMMAND)].map((match) => match[2] as string);
}
