import { Option } from "commander";
import { review } from "../../operations/review.ts";
import { type CommandDefinition, lines, note, present } from "../command.ts";
import { diffLines } from "../diagnostic-lines.ts";
import { entryLine } from "../entry-lines.ts";
import { readScopeFlag } from "../flags.ts";

export const command: CommandDefinition<Parameters<typeof review>[1] & { interactive?: boolean }> = {
  declare: (command) =>
    command
      .addOption(readScopeFlag())
      .addOption(new Option("-i, --interactive", "go through them one by one, on a terminal").conflicts("json")),
  output: review.output,
  showsEntries: true,
  async run(call) {
    const { interactive, ...input } = call.options;
    const result = await review(call.workspace, input);
    if (interactive) await (await import("../review-walk.ts")).walkThrough(call, result.results);
    else {
      await present(call, result, (style) =>
        lines(
          result.results.flatMap((entry) => [
            entryLine(entry, style, input.scope === "all"),
            ...entry.details.map(
              ({ code, message, command, diff }) =>
                `    ${style.warning(code)}: ${style.plain(message)}\n${diffLines(diff, style)}      ${style.faint(command)}`,
            ),
          ]),
        ),
      );
    }
    if (result.results.length === 0) note(call, "Nothing needs review.");
  },
};
