import { resolve } from "node:path";
import { Command, CommanderError } from "commander";
import { openWorkspace } from "../store/workspace.ts";
import { printable } from "../text/printable.ts";
import { VERSION } from "../version.ts";
import { isAgentShell } from "./agent-shell.ts";
import type { CommandDefinition, CommandRow } from "./command.ts";
import { COMMANDS } from "./command-table.ts";
import { EXIT } from "./failure.ts";
import { takeLeadingFolder } from "./leading-folder.ts";
import { print, STDERR, write } from "./output.ts";
import { showProgress } from "./progress.ts";

const SUMMARY = "Git-native Markdown memory for coding agents and their teams.";
const FOLDER_FLAG = ["-C <dir>", "run as if started in <dir>"] as const;
/** No flag holds a space before its `=`, or has anything but a letter after its dashes: this is a bullet or a sentence. */
const TEXT_WITH_DASH = /^-(?:[^=\s]*\s|(?!-?[A-Za-z]|-?$))/;
/** Hides such text from the flag parser. No real argument can hold a NUL. */
const SHIELD = "\0";

/** Runs a command line and gives its exit code. */
export async function runProgram(argv: string[]): Promise<number> {
  const { cwd, rest } = takeLeadingFolder(argv);
  try {
    return await dispatch("engram", SUMMARY, COMMANDS, rest, cwd);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.success : EXIT.usage;
  }
}

/** Declares only the command that is named, and the whole table only for help or a mistake. */
async function dispatch(
  path: string,
  summary: string,
  rows: CommandRow[],
  argv: string[],
  cwd: string,
): Promise<number> {
  const [word, ...rest] = argv[0] === "help" ? [...argv.slice(1), "--help"] : argv;
  const row = rows.find(({ name, alias }) => word !== undefined && (word === name || word === alias));
  if (!row) {
    overview(path, summary, rows).parse(word === undefined ? [] : [word, ...rest], { from: "user" });
    return EXIT.usage;
  }
  const { command } = await row.load();
  const name = `${path} ${row.name}`;
  if ("subcommands" in command) return dispatch(name, row.summary, command.subcommands, rest, cwd);
  return run(declareCommand(name, row.summary, command), command, rest, cwd);
}

export function declareCommand(
  name: string,
  summary: string,
  { declare, output, examples }: CommandDefinition,
): Command {
  const command = newCommand(name, summary);
  declare?.(command);
  if (output) command.option("--json", "print one JSON document");
  command.option(...FOLDER_FLAG);
  if (examples) command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
  return command;
}

async function run(command: Command, definition: CommandDefinition, argv: string[], cwd: string): Promise<number> {
  const literalFrom = argv.includes("--") ? argv.indexOf("--") + 1 : argv.length;
  const shielded = argv.map((word, at) => (at >= literalFrom || TEXT_WITH_DASH.test(word) ? SHIELD + word : word));
  command.parse(
    shielded.filter((_, at) => argv[at] !== "--" || at !== literalFrom - 1),
    { from: "user" },
  );
  const { C: folder = ".", json = false, ...options } = unshield(command.opts()) as { C?: string; json?: boolean };
  const agent = definition.showsEntries && isAgentShell();
  const workspace = await openWorkspace({ cwd: resolve(cwd, folder), agent, onProgress: showProgress });
  const passed = await definition.run({
    workspace: { ...workspace, ownsProcess: true },
    args: unshield(command.args) as string[],
    strayFlags: command.args.filter((word) => /^--?\w/.test(word)),
    options: options as never,
    json,
  });
  return passed === false ? EXIT.refusal : EXIT.success;
}

function unshield(value: unknown): unknown {
  if (typeof value === "string") return value.replace(SHIELD, "");
  if (Array.isArray(value)) return value.map(unshield);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, unshield(each)]));
}

function overview(path: string, summary: string, rows: CommandRow[]): Command {
  const program = newCommand(path, summary).helpCommand(false);
  if (rows === COMMANDS) program.version(VERSION, "-v, --version", "print the version").option(...FOLDER_FLAG);
  for (const { name, alias, summary, group } of rows) {
    const command = program.command(name).description(summary);
    if (alias) command.alias(alias);
    if (group) command.helpGroup(`${group}:`);
  }
  return program;
}

function newCommand(name: string, summary: string): Command {
  return new Command(name)
    .description(summary)
    .exitOverride()
    .showHelpAfterError(`Run \`${name} --help\` for usage.`)
    .configureOutput({ writeOut: print, writeErr: (text) => write(STDERR, printable(text.replaceAll(SHIELD, ""))) });
}
