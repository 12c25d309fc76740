import { DEFAULT_RECEIPTS, receiptLog } from "../../../operations/provenance/log.ts";
import { type CommandDefinition, lines, note, present } from "../../command.ts";
import { numberFlag } from "../../flags.ts";
import { receiptLine } from "../provenance/lines.ts";
import { type RepoOption, repoFlag, workspaceFor } from "./repo.ts";

export const command: CommandDefinition<RepoOption & { limit?: number; tail?: number }> = {
  declare: (command) =>
    command
      .addOption(numberFlag("-n, --limit <n>", `how many; by default ${DEFAULT_RECEIPTS}`, 1))
      .addOption(numberFlag("--tail <n>", "the same as --limit", 1).hideHelp())
      .addOption(repoFlag()),
  output: receiptLog.output,
  async run(call) {
    const { tail, limit = tail } = call.options;
    const result = await receiptLog(await workspaceFor(call), { kind: "guard", limit });
    if (result.results.length === 0) note(call, "The guard has matched nothing here.");
    if (result.more) note(call, "There are earlier ones; -n shows more.");
    await present(call, result, (style) => lines(result.results.map((receipt) => receiptLine(receipt, style))));
  },
};
