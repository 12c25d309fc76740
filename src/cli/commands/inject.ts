import { inject } from "../../operations/inject.ts";
import { type CommandDefinition, present } from "../command.ts";

export const command: CommandDefinition = {
  output: inject.output,
  async run(call) {
    const result = await inject(call.workspace, {});
    await present(call, result, () => result.text);
  },
};
