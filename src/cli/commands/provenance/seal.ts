import { sealReceipts } from "../../../operations/provenance/seal.ts";
import { counted } from "../../../text/printable.ts";
import { type CommandDefinition, lines, note, present } from "../../command.ts";
import { nearPath } from "../../entry-lines.ts";
import { chainFlag } from "./lines.ts";

export const command: CommandDefinition<Parameters<typeof sealReceipts>[1]> = {
  declare: (command) => command.addOption(chainFlag()),
  output: sealReceipts.output,
  async run(call) {
    const result = await sealReceipts(call.workspace, call.options);
    note(call, `Sealed ${counted(result.receipts, "receipt")}. Commit this file, or keep a copy of it elsewhere:`);
    await present(call, result, (style) => lines([style.plain(nearPath(call.workspace.cwd, result.path))]));
  },
};
