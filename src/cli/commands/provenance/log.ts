import { DEFAULT_RECEIPTS, receiptLog } from "../../../operations/provenance/log.ts";
import { RECEIPT_KINDS } from "../../../provenance/receipt.ts";
import { type CommandDefinition, lines, note, present } from "../../command.ts";
import { choiceFlag, numberFlag } from "../../flags.ts";
import { chainFlag, receiptLine } from "./lines.ts";

export const command: CommandDefinition<Parameters<typeof receiptLog>[1]> = {
  declare: (command) =>
    command
      .addOption(chainFlag())
      .addOption(choiceFlag("--kind <kind>", "only receipts of this kind", RECEIPT_KINDS))
      .option("--conversation <id>", "only those of this conversation")
      .option("--since <date>", "only those from this date or time on")
      .option("--until <date>", "only those up to this instant")
      .addOption(numberFlag("-n, --limit <n>", `how many; by default ${DEFAULT_RECEIPTS}`, 1)),
  output: receiptLog.output,
  async run(call) {
    const result = await receiptLog(call.workspace, call.options);
    if (result.results.length === 0) note(call, "No receipts.");
    if (result.more) note(call, "There are earlier ones; -n shows more.");
    await present(call, result, (style) => lines(result.results.map((receipt) => receiptLine(receipt, style))));
  },
};
