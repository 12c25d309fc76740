import { checkGuard } from "../../../operations/guard/check.ts";
import { shellQuoted } from "../../../text/shell-quote.ts";
import { type CommandDefinition, lines, present } from "../../command.ts";
import { type RepoOption, repoFlag, workspaceFor } from "./repo.ts";

export const command: CommandDefinition<Omit<Parameters<typeof checkGuard>[1], "command"> & RepoOption> = {
  declare: (command) =>
    command
      .argument("[command...]", "a shell command, best as one quoted argument")
      .option("--path <path>", "judge a file tool that writes this path")
      .option("--read", "the tool only reads the path")
      .option("--powershell", "the command is PowerShell")
      .addOption(repoFlag()),
  examples: ['engram guard check -- "npm install left-pad"', "engram guard check --path .env --read"],
  output: checkGuard.output,
  async run(call) {
    const { repo: _, ...input } = call.options;
    const result = await checkGuard(await workspaceFor(call), { ...input, command: commandOf(call.args) });
    const { action, rule, reason } = result;
    await present(call, result, (style) => lines([style.plain(rule ? `${action} [${rule}] ${reason}` : action)]));
    return action !== "block" && action !== "ask";
  },
};

/** Several arguments are the words of one command, whose quotes the caller's shell has taken off. */
function commandOf(args: string[]): string | undefined {
  if (args.length < 2) return args[0];
  return args.map((word) => (/\s/.test(word) ? shellQuoted(word) : word)).join(" ");
}
