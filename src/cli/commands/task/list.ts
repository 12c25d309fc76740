import { listTasks } from "../../../operations/tasks/list.ts";
import { type CommandDefinition, lines, note, present } from "../../command.ts";
import { readScopeFlag } from "../../flags.ts";
import { taskLines } from "./lines.ts";

export const command: CommandDefinition<Parameters<typeof listTasks>[1]> = {
  declare: (command) => command.addOption(readScopeFlag()).option("--all", "include finished tasks"),
  output: listTasks.output,
  showsEntries: true,
  async run(call) {
    const result = await listTasks(call.workspace, call.options);
    if (result.results.length === 0) note(call, "No open tasks.");
    await present(call, result, (style) => lines(result.results.flatMap((task) => taskLines(task, task.state, style))));
  },
};
