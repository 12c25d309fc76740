import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { baseName, resolvePath, type Site, UNKNOWN, withHome } from "../paths.ts";
import { gitCommand } from "./arguments.ts";
import { type Expander, expandParts, expandWord } from "./expand.ts";
import { fileUses } from "./file-uses.ts";
import { codeOf, commandsInCode, filesInCode } from "./interpreters.ts";
import { nestsDeeperThan } from "./nesting.ts";
import { enter, nested, outputOf, Reading, type Scope, subshell, TooComplex, updateScope } from "./reading.ts";
import { programName, type Step } from "./step.ts";
import { innerCommands } from "./wrappers.ts";

const OPEN_BRACKET_LIMIT = 200;

/** Lists what a Bash command would run. Every branch and function body counts, whether or not it would be reached. */
export function readCommand(command: string, site: Site): Pick<Reading, "steps" | "complete"> {
  const reading = new Reading(site);
  const variables = new Map([
    ["HOME", [site.home]],
    ["USERPROFILE", [site.home]],
    ["USER", [baseName(site.home)]],
    ["TMPDIR", [site.temp]],
    ["ENGRAM_HOME", [site.engramHome]],
  ]);
  try {
    readScript(command, { cwd: site.cwd, variables, input: { steps: [] }, remote: false, depth: 0 }, reading);
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    reading.complete = false;
  }
  return reading;
}

function readScript(text: string, scope: Scope, reading: Reading): void {
  reading.spend(text.length);
  if (nestsDeeperThan(OPEN_BRACKET_LIMIT, text)) throw new TooComplex();
  visit(parse(text.replaceAll("\r\n", "\n")), scope, reading);
}

/** Gives the node's output, when that can be told. */
function visit(node: SyntaxNode, scope: Scope, reading: Reading): string | undefined {
  const children = (inner: Scope): string | undefined => {
    const outputs: (string | undefined)[] = [];
    forEachChild(node, (child) => outputs.push(visit(child, inner, reading)));
    return outputs.length === 1 ? outputs[0] : undefined;
  };
  const forked = (): Scope => subshell(scope, reading, { within: scope.within && { ...scope.within, forked: true } });
  switch (node.type) {
    case "Script":
      if (node.errors?.length) reading.complete = false;
      return children(scope);
    case "Command":
      return visitCommand(node, scope, reading);
    case "Statement":
      return children(node.background ? forked() : scope);
    case "Subshell":
    case "CommandExpansion":
    case "ProcessSubstitution":
      return children(nested(scope, reading));
    case "Function":
      return children(subshell(scope, reading, { within: { name: programName(node.name.value), forked: false } }));
    case "Redirected":
      return redirected(node.redirects, scope, reading, () => visit(node.command, scope, reading));
    case "For": {
      const items = node.wordlist?.flatMap((word) => expandWord(word, expanderOf(scope, reading)));
      scope.variables.set(node.name.value, items?.length ? items : [UNKNOWN]);
      return void visit(node.body, scope, reading);
    }
    case "Pipeline": {
      const start = reading.steps.length;
      let { input } = scope;
      for (const command of node.commands) {
        const text = visit(command, node.commands.length > 1 ? { ...forked(), input } : scope, reading);
        input = { steps: reading.since(start), text };
      }
      return input.text;
    }
    default:
      return children(scope);
  }
}

function visitCommand(node: Command, scope: Scope, reading: Reading): string | undefined {
  const expander = expanderOf(scope, reading);
  const assign = ({ name, value, text }: Assignment, lasting: boolean): string[] => {
    const values =
      value.type === "ArrayValue"
        ? value.elements.flatMap((element) => expandWord(element, expander))
        : (value.parts ? expandParts(value.parts, expander) : [value.value]).map((v) => withHome(v, expander.home));
    const appends = text.startsWith(`${name}+=`) && value.type === "Word";
    if (lasting) scope.variables.set(name, appends || values.length === 0 ? [UNKNOWN] : values);
    return [name];
  };
  for (const each of node.prefix) if (each.type === "Assignment") assign(each, !node.name);
  reading.spend(0, 1);
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((word) =>
    word.type === "Word" ? expandWord(word, expander) : assign(word, true),
  );
  return redirected(node.redirects, scope, reading, () => run(words, scope, reading));
}

/** Records the files that redirections open, and runs `work` with the standard input that they give. */
function redirected<T>(redirects: readonly Redirection[], scope: Scope, reading: Reading, work: () => T): T {
  const expander = expanderOf(scope, reading);
  const { input } = scope;
  for (const redirect of redirects) {
    const start = reading.steps.length;
    let text: string | undefined;
    if (redirect.type === "HereDoc") {
      text = redirect.body.parts ? expandParts(redirect.body.parts, expander).join("\n") : redirect.body.text;
    } else {
      const args = redirect.target ? expandWord(redirect.target, expander) : [];
      const access = redirect.operator === "<" ? "read" : "write";
      if (redirect.type === "HereString") text = args.join(" ");
      else if (!/^(?:\d+|-|\/dev\/null)$/.test(args[0] ?? "-")) {
        reading.spend(args.length * scope.cwd.length, args.length);
        const files = args.map((name) => ({ path: resolvePath(scope.cwd, name), access }) as const);
        reading.add(scope, { program: "", args, files });
      }
    }
    if (redirect.operator.startsWith("<")) scope.input = { steps: reading.since(start), text };
  }
  const result = work();
  scope.input = input;
  return result;
}

function run([name, ...args]: string[], scope: Scope, reading: Reading, throughRunner = false): string | undefined {
  if (name === undefined) return undefined;
  const program = programName(name);
  const cwd = program === "git" ? gitCommand(args).folders.reduce(enter, scope.cwd) : scope.cwd;
  reading.spend(
    args.reduce((sum, word) => sum + word.length + cwd.length, 0),
    args.length,
  );
  const forksItself = scope.within?.name === program && scope.within.forked && args.length === 0;
  const files = fileUses(program, args, cwd);
  const step = reading.add(scope, { program, args, cwd, files, throughRunner, forksItself });
  updateScope(scope, step, reading.site.home);
  const inners = innerCommands(program, args, scope.input.text);
  for (const { command, folder, remote = scope.remote, runner = throughRunner } of inners) {
    const place = { cwd: remote === scope.remote ? enter(cwd, folder ?? ".") : UNKNOWN, remote };
    const inner = nested(scope, reading, place);
    if (typeof command !== "string") run(command, inner, reading, runner);
    else readScript(command, { ...inner, input: { steps: scope.input.steps } }, reading);
  }
  if (inners.length === 0) readCode(step, scope, reading);
  return outputOf(step, scope.input.text, reading.site);
}

/** Reads the program that a step hands to a shell or another interpreter. */
function readCode(step: Step, scope: Scope, reading: Reading): void {
  const code = codeOf(step.program, step.args);
  const text = code?.inline ?? (code?.file === undefined ? scope.input.text : undefined);
  if (!code || text === undefined) return;
  const scripts = code.shell ? [text] : commandsInCode(code.inline ?? "");
  const changes = { input: { steps: code.inline ? scope.input.steps : [] } };
  for (const script of scripts) readScript(script, nested(scope, reading, changes), reading);
  for (const { name, writes } of code.shell ? [] : filesInCode(text)) {
    const path = resolvePath(step.cwd, withHome(name, reading.site.home));
    step.files.push({ path, access: writes ? "write" : "read" });
  }
}

function expanderOf(scope: Scope, reading: Reading): Expander {
  return {
    home: scope.variables.get("HOME")?.[0] ?? reading.site.home,
    variable: (name) => (name === "PWD" ? [scope.cwd] : scope.variables.get(name)),
    visit: (part) => visit(part, scope, reading),
    spend: (characters) => reading.spend(characters),
    substitute(script, asFile) {
      const start = reading.steps.length;
      // The parser scans a substitution once for each one around it.
      reading.spend(script ? script.end - script.pos : 0);
      const output = script && visit(script, nested(scope, reading), reading);
      return (asFile ? undefined : output) ?? reading.markSince(start);
    },
  };
}
