import { verifyReceipts } from "../../../operations/provenance/verify.ts";
import { counted } from "../../../text/printable.ts";
import { type CommandDefinition, lines, present } from "../../command.ts";
import { readScopeFlag } from "../../flags.ts";

export const command: CommandDefinition<Parameters<typeof verifyReceipts>[1]> = {
  declare: (command) =>
    command
      .addOption(Object.assign(readScopeFlag(), { description: "which chain; by default both" }))
      .option("--file <path>", "check an exported chain instead"),
  output: verifyReceipts.output,
  async run(call) {
    const result = await verifyReceipts(call.workspace, call.options);
    const report = result.chains.flatMap(({ scope, path, ok, head, bad, torn, seals }) => [
      `${scope}: ${ok ? "ok" : "FAILED"}, ${counted(head.seq, "good receipt")} in ${path}`,
      ...(bad ? [`  ${bad.message}`] : []),
      ...(torn.count > 0 ? [`  A crash left ${counted(torn.count, "torn line")}: ${torn.lines.join(", ")}.`] : []),
      ...seals.map(({ file, state, message }) => `  seal ${file}: ${state}. ${message}`),
    ]);
    await present(call, result, (style) => lines(report.map(style.plain)));
    return result.ok;
  },
};
