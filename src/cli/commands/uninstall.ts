import { setupPlaceOf, setupSchema } from "../../operations/install.ts";
import { listInstalled } from "../../setup/survey.ts";
import type { CommandDefinition } from "../command.ts";
import { packageFolder } from "../package-folder.ts";
import { declareSetup, runSetup, type SetupOptions } from "../setup-flow.ts";

export const command: CommandDefinition<SetupOptions> = {
  declare: (command) =>
    declareSetup(command).addHelpText(
      "after",
      "\nWith no host: every host of this project, or with --global every one of yours. Entries are never deleted.",
    ),
  output: setupSchema,
  async run(call) {
    const installed = (): string[] =>
      listInstalled(setupPlaceOf(call.workspace, packageFolder()))
        .filter(({ scope }) => scope === (call.options.global ? "user" : "project"))
        .map(({ host }) => host);
    await runSetup({ ...call, args: call.args.length > 0 ? call.args : installed() }, "uninstall");
  },
};
