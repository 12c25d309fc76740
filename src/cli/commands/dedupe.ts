import { dedupe } from "../../operations/dedupe.ts";
import { type CommandDefinition, lines, note, present } from "../command.ts";
import { repairLine } from "../diagnostic-lines.ts";
import { writeScopeFlag } from "../flags.ts";

export const command: CommandDefinition<Parameters<typeof dedupe>[1]> = {
  declare: (command) => command.addOption(writeScopeFlag()),
  output: dedupe.output,
  async run(call) {
    const result = await dedupe(call.workspace, call.options);
    await present(call, result, (style) =>
      lines(result.fixed.map((repair) => repairLine(repair, call.workspace.cwd, style))),
    );
    note(
      call,
      result.fixed.length > 0
        ? "The oldest entry kept each shared id, along with any links to it."
        : "No id is shared.",
    );
  },
};
