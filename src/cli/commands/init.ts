import { Option } from "commander";
import { init } from "../../operations/init.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { nearPath } from "../entry-lines.ts";
import { confirm, isInteractive } from "../prompt.ts";

export const command: CommandDefinition<{ tracked?: boolean; untracked?: boolean }> = {
  declare: (command) =>
    command
      .addOption(
        new Option(
          "--tracked",
          "commit .engram and share it with the team (the default, unless .gitignore lists it)",
        ).conflicts("untracked"),
      )
      .option("--untracked", "keep .engram on this machine, ignored by git"),
  output: init.output,
  async run(call) {
    const { workspace, options } = call;
    let tracked = options.untracked ? false : options.tracked;
    if (tracked === undefined && workspace.repository && !workspace.project && isInteractive()) {
      tracked = await confirm("Commit project memory, so that the team shares it?", true);
    }
    const result = await init(workspace, { tracked });
    await present(call, result, (style) =>
      lines([
        style.plain(
          `${result.created ? "Created" : "Found"} project memory in ${nearPath(workspace.cwd, result.path)}, ${result.tracked ? "to be committed" : "ignored by git"}.`,
        ),
        "Next, `engram install` connects your agents, and `engram add` records something.",
      ]),
    );
  },
};
