import type { MemoryScope } from "../../../entry/fields.ts";
import { chainOf, receiptLog } from "../../../operations/provenance/log.ts";
import { linesOf } from "../../../provenance/lines.ts";
import { printable } from "../../../text/printable.ts";
import { type CommandDefinition, present } from "../../command.ts";
import { isTerminal, print, STDOUT } from "../../output.ts";
import { chainFlag } from "./lines.ts";

const BATCH_CHARACTERS = 64 * 1024;

export const command: CommandDefinition<{ scope?: MemoryScope }> = {
  declare: (command) => command.addOption(chainFlag()),
  examples: ["engram provenance export > receipts.jsonl", "engram provenance verify --file receipts.jsonl"],
  output: receiptLog.output,
  async run(call) {
    const { workspace, options } = call;
    if (call.json) return present(call, await receiptLog(workspace, { ...options, limit: 2 ** 32 }), () => "");
    // Anywhere but on a terminal the lines stay as they were hashed, so that the copy can be verified.
    const shown = isTerminal(STDOUT) ? printable : String;
    let batch = "";
    for (const { bytes, finished } of linesOf(chainOf(workspace, options.scope), "forwards")) {
      batch += `${bytes}${finished ? "\n" : ""}`;
      if (batch.length < BATCH_CHARACTERS) continue;
      print(shown(batch));
      batch = "";
    }
    print(shown(batch));
  },
};
