import { IMPACT_LIMIT, impact, MAX_DEPTH } from "../../operations/impact.ts";
import { type CommandDefinition, present } from "../command.ts";
import { numberFlag } from "../flags.ts";

export const command: CommandDefinition<Omit<Parameters<typeof impact>[1], "target">> = {
  declare: (command) =>
    command
      .argument("<target>", "a path, a symbol, or path#Symbol")
      .addOption(
        numberFlag("--depth <n>", `follow importers and callers this far, up to ${MAX_DEPTH}; by default 1`, 1),
      )
      .addOption(numberFlag("-n, --limit <n>", `show at most this many of each kind; by default ${IMPACT_LIMIT}`, 1)),
  examples: ["engram impact src/net.ts", "engram impact Client.retry --depth 2"],
  output: impact.output,
  showsEntries: true,
  async run(call) {
    const result = await impact(call.workspace, { ...call.options, target: call.args[0] ?? "" });
    await present(call, result, () => result.text);
  },
};
