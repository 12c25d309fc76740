import { where } from "../../operations/where.ts";
import { type CommandDefinition, lines, present } from "../command.ts";

export const command: CommandDefinition = {
  output: where.output,
  async run(call) {
    const result = await where(call.workspace, {});
    const { defaultScope, project, personal } = result;
    const rows = [
      `default scope  ${defaultScope}`,
      `project        ${project?.entries ?? "none (run `engram init`)"}`,
      `personal       ${personal.entries}`,
    ];
    await present(call, result, (style) => lines(rows.map(style.plain)));
  },
};
