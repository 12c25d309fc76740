import { SCOPES } from "../../entry/fields.ts";
import { move } from "../../operations/move.ts";
import type { CommandDefinition } from "../command.ts";
import { presentWrite } from "../entry-lines.ts";
import { allowSecretsFlag, choiceFlag, idArgument } from "../flags.ts";

export const command: CommandDefinition<Omit<Parameters<typeof move>[1], "id">> = {
  declare: (command) =>
    command
      .addArgument(idArgument())
      .addOption(choiceFlag("--to <scope>", "where it goes; by default the other scope", SCOPES))
      .addOption(choiceFlag("-s, --scope <scope>", "where it is now; by default both are searched", SCOPES))
      .addOption(allowSecretsFlag()),
  output: move.output,
  async run(call) {
    const result = await move(call.workspace, { ...call.options, id: call.args[0] ?? "" });
    await presentWrite(call, result, `Moved to ${result.entry.scope} memory`);
  },
};
