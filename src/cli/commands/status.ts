import { status } from "../../operations/status.ts";
import { statusRows } from "../../operations/status-rows.ts";
import { type CommandDefinition, lines, noteMissingProject, present } from "../command.ts";
import { writeScopeFlag } from "../flags.ts";

const LABEL_WIDTH = 12;

export const command: CommandDefinition<Parameters<typeof status>[1]> = {
  declare: (command) => command.addOption(writeScopeFlag()),
  output: status.output,
  showsEntries: true,
  async run(call) {
    const result = await status(call.workspace, call.options);
    await present(call, result, (style) =>
      lines(statusRows(result).map(([label, text]) => style.faint(label.padEnd(LABEL_WIDTH)) + style.plain(text))),
    );
    noteMissingProject(call);
  },
};
