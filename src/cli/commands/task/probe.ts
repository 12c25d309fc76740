import { probeTasks, STALE_DAYS } from "../../../operations/tasks/probe.ts";
import { type CommandDefinition, lines, note, present } from "../../command.ts";
import { numberFlag, readScopeFlag } from "../../flags.ts";
import { taskLines } from "./lines.ts";

export const command: CommandDefinition<Parameters<typeof probeTasks>[1]> = {
  declare: (command) =>
    command
      .addOption(readScopeFlag())
      .addOption(
        numberFlag("--stale-days <n>", `days without a change that make it stale; by default ${STALE_DAYS}`, 0),
      )
      .addOption(numberFlag("--timeout <seconds>", "the time limit for each evidence command", 1)),
  output: probeTasks.output,
  async run(call) {
    const result = await probeTasks(call.workspace, call.options);
    if (result.results.length === 0) note(call, "No open tasks.");
    await present(call, result, (style) =>
      lines(
        result.results.flatMap((task) => {
          const { result: outcome, detail = `Close it with: engram task done ${task.shortId}` } = task.proof;
          const notes = outcome === "none" ? [] : [outcome === "failed" ? outcome : `${outcome}. ${detail}`];
          return taskLines(task, task.status, style, notes);
        }),
      ),
    );
  },
};
