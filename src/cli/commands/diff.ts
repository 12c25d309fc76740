import { EngramError } from "../../errors.ts";
import { diff } from "../../operations/diff/diff.ts";
import { type CommandDefinition, note, present } from "../command.ts";
import { diffMarkdown, diffText, NO_CHANGES } from "../diff-lines.ts";
import { choiceFlag } from "../flags.ts";

export const command: CommandDefinition<{ format?: "text" | "markdown" }> = {
  declare: (command) =>
    command
      .argument("[range]", "A..B, A...B, or one ref to compare with the files on disk; by default HEAD")
      .argument("[end]", "A B is the same as A..B")
      .addOption(
        choiceFlag("--format <format>", "markdown is a pull-request comment, with bodies", [
          "text",
          "markdown",
        ]).conflicts("json"),
      ),
  examples: ["engram diff", "engram diff v1.0..v2.0", "engram diff origin/main...HEAD --format markdown"],
  output: diff.output,
  async run(call) {
    const { args, options, workspace } = call;
    if (args.length > 1 && args.some((arg) => arg.includes(".."))) {
      throw new EngramError("usage", "Give one range, or two refs.");
    }
    const result = await diff(workspace, { range: args.length > 0 ? args.join("..") : undefined });
    await present(call, result, (style) => {
      const text = options.format === "markdown" ? diffMarkdown(result) : diffText(result, style);
      if (text === "") note(call, NO_CHANGES);
      return text;
    });
  },
};
