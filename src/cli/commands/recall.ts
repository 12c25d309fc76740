import { EngramError } from "../../errors.ts";
import { recall } from "../../operations/recall.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { readScopeFlag } from "../flags.ts";

const MESSAGE_BYTES = 64 * 1024 * 1024;

export const command: CommandDefinition<
  Pick<Parameters<typeof recall>[1], "scope" | "explain"> & { path?: string[]; stdin?: boolean }
> = {
  declare: (command) =>
    command
      .argument("[message...]", "what the user said, as plain text")
      .option(
        "--path <path>",
        "a file that is being read or written; may be repeated",
        (path, paths: string[] = []) => [...paths, path],
      )
      .option("--stdin", "read the message from standard input")
      .addOption(Object.assign(readScopeFlag(), { description: "which memory; by default both" }))
      .option("--explain", "say why each near miss was not shown"),
  examples: ['engram recall "why does the upload test fail on CI?"', "engram recall --path src/billing/invoice.ts"],
  output: recall.output,
  async run(call) {
    const { path: paths, stdin, ...input } = call.options;
    if (call.args.length === 0 && !paths && !stdin)
      throw new EngramError("usage", "There is nothing to recall for.", "Give a message, --path or --stdin.");
    const piped = stdin ? [await (await import("../stdin.ts")).readStdin(MESSAGE_BYTES)] : [];
    const result = await recall.unchecked(call.workspace, {
      ...input,
      paths,
      message: [call.args.join(" "), ...piped].join("\n\n"),
    });
    await present(call, result, (style) => {
      const misses = (result.nearMisses ?? []).map(
        ({ id, title, reason, confidence, similarity, words }) =>
          `Not shown: ${style.id(id)} ${style.strong(title)}\n    ${style.plain(`${reason} (confidence ${confidence.toFixed(2)}${similarity === undefined ? "" : `; similarity ${similarity.toFixed(2)}`}; shares ${words.join(", ") || "no word"})`)}`,
      );
      const silent = input.explain && !result.text && misses.length === 0;
      return result.text + lines(silent ? ["No active entry shares a word or path with it."] : misses);
    });
  },
};
