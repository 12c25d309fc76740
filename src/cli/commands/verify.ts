import { verify } from "../../operations/verify.ts";
import type { CommandDefinition } from "../command.ts";
import { presentWrite } from "../entry-lines.ts";
import { idArgument } from "../flags.ts";

export const command: CommandDefinition = {
  declare: (command) => command.addArgument(idArgument()),
  examples: ["engram verify x7k9m4t8    # after reading the diff that `engram review` shows"],
  output: verify.output,
  async run(call) {
    const result = await verify(call.workspace, { id: call.args[0] ?? "" });
    const { verified } = result;
    await presentWrite(call, result, verified.length > 0 ? `Verified against ${verified.join(", ")}` : "Already fresh");
  },
};
