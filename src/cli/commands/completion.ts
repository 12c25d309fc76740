import { EngramError } from "../../errors.ts";
import { type CommandDefinition, lines } from "../command.ts";
import { COMMANDS } from "../command-table.ts";
import { completions, SCRIPTS, SHELLS } from "../completions.ts";
import { print } from "../output.ts";

export const command: CommandDefinition<{ words?: boolean }> = {
  declare: (command) =>
    command
      .argument("<shell...>", SHELLS.join(", "))
      .usage("<shell>")
      .option("--words", "what the script calls: complete the last of the words that follow"),
  examples: [
    'eval "$(engram completion bash)"    # in ~/.bashrc',
    'eval "$(engram completion zsh)"     # in ~/.zshrc, after compinit',
    "engram completion fish | source     # in ~/.config/fish/config.fish",
  ],
  async run({ args, options }) {
    if (options.words)
      return print(lines((await completions(COMMANDS, args)).map((each) => each.join("\t").trimEnd())));
    const shell = SHELLS.find((name) => name === args[0]);
    if (!shell)
      throw new EngramError("usage", `There are no completions for "${args[0]}".`, `Choose from ${SHELLS.join(", ")}.`);
    print(SCRIPTS[shell]);
  },
};
