import type { Command } from "commander";
import type * as z from "zod/mini";
import { SCHEMA_VERSION } from "../operations/operation.ts";
import type { Workspace } from "../store/workspace.ts";
import { printable } from "../text/printable.ts";
import { print, say } from "./output.ts";
import { loadStyle, type Style } from "./style.ts";

/** What `--help` shows of a command. Its code loads only when it runs. */
export interface CommandRow {
  name: string;
  alias?: string;
  summary: string;
  group?: string;
  load: () => Promise<{ command: CommandDefinition | CommandGroup }>;
}

export interface CommandGroup {
  subcommands: CommandRow[];
}

export interface CommandDefinition<Options = never> {
  /** Declares the arguments and flags. */
  declare?: (command: Command) => unknown;
  examples?: string[];
  /** The schema of its `--json`. Having one adds the flag. */
  output?: () => z.ZodMiniObject;
  /** It only reads, and prints entries' text. In an agent's shell it withholds what the agent tools do. */
  showsEntries?: true;
  /** Resolves to false when a check failed. */
  run: (call: Call<Options>) => Promise<unknown>;
}

export interface Call<Options = unknown> {
  workspace: Workspace;
  args: string[];
  /** Those of `args` that look like flags, for a command that allows unknown ones. */
  strayFlags: string[];
  options: Options;
  json: boolean;
}

/** Prints a result as JSON or as `render` words it, with its warnings on stderr. */
export async function present<Result extends object>(
  { json }: Call,
  result: Result,
  render: (style: Style) => string,
): Promise<void> {
  // JSON leaves some terminal controls bare, and reads the way `printable` spells them as the same characters.
  print(
    json
      ? printable(`${JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...result }, null, 2)}\n`)
      : render(await loadStyle()),
  );
  const { asOf } = result as { asOf?: { commit: string; time: string } };
  if (asOf && !json) say(`As of ${asOf.time}, commit ${asOf.commit.slice(0, 8)}.`);
  if ("warnings" in result && Array.isArray(result.warnings))
    for (const warning of result.warnings) say(`warning: ${warning}`);
}

/** A message that only people need: the JSON says the same. */
export function note({ json }: Call, message: string): void {
  if (!json) say(message);
}

/** In a repository, a read that falls back to personal memory could be taken for the project's. */
export function noteMissingProject(call: Call<{ scope?: string }>): void {
  const { repository, project } = call.workspace;
  if (repository && !project && call.options.scope === undefined)
    note(call, "That is personal memory: this repository has none of its own. `engram init` creates it.");
}

export function lines(texts: string[]): string {
  return texts.map((text) => `${text}\n`).join("");
}
