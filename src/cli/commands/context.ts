import { context, DIGEST_BYTES, LEAST_TOKENS } from "../../operations/context.ts";
import { type CommandDefinition, present } from "../command.ts";
import { asOfFlag, numberFlag, readScopeFlag } from "../flags.ts";

export const command: CommandDefinition<Parameters<typeof context>[1]> = {
  declare: (command) =>
    command
      .addOption(readScopeFlag())
      .addOption(asOfFlag())
      .option("-q, --query <query>", "give the bodies of the entries that match")
      .option("--path <path>", "favour entries that apply to this file or folder; by default the working folder")
      .option("--full", "give every body, with no size limit unless --query or --tokens is given")
      .addOption(numberFlag("-n, --limit <n>", "give at most this many entries", 1))
      .addOption(
        numberFlag(
          "--tokens <n>",
          `stay within about this many tokens; by default ${DIGEST_BYTES} bytes`,
          LEAST_TOKENS,
        ),
      ),
  output: context.output,
  async run(call) {
    const result = await context.unchecked(call.workspace, call.options);
    await present(call, result, () => result.text);
  },
};
