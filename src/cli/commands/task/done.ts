import { finishTask } from "../../../operations/tasks/finish.ts";
import type { CommandDefinition } from "../../command.ts";
import { presentWrite } from "../../entry-lines.ts";
import { idArgument, numberFlag, writeScopeFlag } from "../../flags.ts";

export const command: CommandDefinition<Omit<Parameters<typeof finishTask>[1], "id">> = {
  declare: (command) =>
    command
      .addArgument(idArgument())
      .addOption(writeScopeFlag())
      .option("--force", "close it without running the evidence")
      .addOption(numberFlag("--timeout <seconds>", "the time limit for the evidence", 1)),
  output: finishTask.output,
  async run(call) {
    await presentWrite(call, await finishTask(call.workspace, { ...call.options, id: call.args[0] ?? "" }), "Done");
  },
};
