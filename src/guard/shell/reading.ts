import { resolvePath, type Site, UNKNOWN } from "../paths.ts";
import { isOneOf, isOption } from "./arguments.ts";
import type { Step } from "./step.ts";

const STEP_LIMIT = 2000;
const WORD_LIMIT = 10_000;
const CHARACTER_LIMIT = 4 * 2 ** 20;
const DEPTH_LIMIT = 24;
const PATH_LIMIT = 4096;
/** How far back a pipeline or substitution is followed. */
const REACH = 64;
const OUTPUT_MARK = new RegExp(`${UNKNOWN}(\\d+)_(\\d+)${UNKNOWN}`, "g");

/** What the shell knows at one point of a command. A subshell works on a copy. */
export interface Scope {
  cwd: string;
  /** For `cd -` and `popd`. */
  earlier?: { cwd: string; before: Scope["earlier"] };
  variables: Map<string, string[]>;
  input: { steps: Step[]; text?: string };
  remote: boolean;
  /** How many wrappers, shells and substitutions lie around this point. */
  depth: number;
  /** The function whose body this is, and whether this part of it runs in a process of its own. */
  within?: { name: string; forked: boolean };
}

export class TooComplex extends Error {}

/** The steps found so far, within a budget that keeps time and memory linear. */
export class Reading {
  readonly steps: Step[] = [];
  /** False when some part could not be parsed, or the budget ran out. */
  complete = true;
  readonly site: Site;
  private characters = 0;
  private words = 0;

  constructor(site: Site) {
    this.site = site;
  }

  spend(characters: number, words = 0): void {
    this.characters += characters;
    this.words += words;
    if (this.characters > CHARACTER_LIMIT || this.words > WORD_LIMIT || this.steps.length > STEP_LIMIT)
      throw new TooComplex();
  }

  add(scope: Scope, fields: Pick<Step, "program" | "args"> & Partial<Step>): Step {
    const { cwd, remote, input } = scope;
    const originsOf = (word: string): Step[] => this.originsOf(word);
    const defaults = { cwd, remote, input: input.steps, files: [], throughRunner: false, forksItself: false };
    const step = { ...defaults, originsOf, ...fields };
    this.steps.push(step);
    return step;
  }

  since(start: number): Step[] {
    return this.steps.slice(Math.max(start, this.steps.length - REACH));
  }

  /** Text that stands for the output of the steps since `start`, and leads back to them from any word it ends up in. */
  markSince(start: number): string {
    return `${UNKNOWN}${start}_${this.steps.length}${UNKNOWN}`;
  }

  private originsOf(word: string): Step[] {
    return [...new Map([...word.matchAll(OUTPUT_MARK)].map(([, start, end]) => [start, end]))].flatMap(([start, end]) =>
      this.steps.slice(Math.max(Number(start), Number(end) - REACH), Number(end)),
    );
  }
}

export function subshell(scope: Scope, reading: Reading, changes: Partial<Scope> = {}): Scope {
  reading.spend(scope.variables.size);
  return { ...scope, variables: new Map(scope.variables), ...changes };
}

export function nested(scope: Scope, reading: Reading, changes: Partial<Scope> = {}): Scope {
  if (scope.depth === DEPTH_LIMIT) throw new TooComplex();
  return subshell(scope, reading, { ...changes, depth: scope.depth + 1 });
}

export function enter(cwd: string, folder: string): string {
  return cwd.length + folder.length > PATH_LIMIT ? UNKNOWN : resolvePath(cwd, folder);
}

/** Follows the built-in commands that change what later words mean. */
export function updateScope(scope: Scope, { program, args }: Step, home: string): void {
  const operands = args.filter((word) => !isOption(word));
  if (isOneOf("read unset", program)) for (const name of operands) scope.variables.delete(name);
  if (!isOneOf("cd pushd popd", program)) return;
  const { cwd, earlier } = scope;
  const back = program === "popd" || operands[0] === "-";
  scope.cwd = back ? (earlier?.cwd ?? UNKNOWN) : enter(cwd, operands[0] ?? home);
  scope.earlier = program === "popd" ? earlier?.before : { cwd, before: earlier };
}

/** What a step prints, for the few programs where that can be told. `input` is the text it is given. */
export function outputOf({ program, args, cwd }: Step, input: string | undefined, site: Site): string | undefined {
  const operands = args.filter((word) => !isOption(word));
  if (program === "echo") return args.slice(isOneOf("-e -n", args[0]) ? 1 : 0).join(" ");
  if (program === "printf") return printed(args);
  if (program === "cat" && args.length === 0) return input;
  if (program === "pwd") return cwd;
  if (program === "mktemp") return `${site.temp}/${UNKNOWN}`;
  if (program === "which") return operands[0];
  if (program === "git" && args.includes("--show-toplevel") && cwd === site.cwd) return site.workTree;
  return undefined;
}

function printed([format = "", ...values]: string[]): string | undefined {
  if (isOneOf("%s %s\\n", format)) return values.join("\n");
  return format.includes("%") ? undefined : format.replaceAll("\\n", "\n");
}
