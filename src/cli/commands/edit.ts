import { EngramError } from "../../errors.ts";
import { CLEARABLE, edit } from "../../operations/edit.ts";
import { rewrite, sourceOf } from "../../operations/rewrite.ts";
import { givenBody } from "../body-input.ts";
import type { Call, CommandDefinition } from "../command.ts";
import { presentWrite } from "../entry-lines.ts";
import { declareFieldFlags } from "../field-flags.ts";
import { changeScopeFlag, idArgument } from "../flags.ts";
import { isInteractive } from "../prompt.ts";

type Input = Omit<Parameters<typeof edit>[1], "id">;

const clearOption = (name: string): string => `clear${name[0]?.toUpperCase()}${name.slice(1)}`;

export const command: CommandDefinition<Input & { stdin?: boolean }> = {
  declare(command) {
    command.addArgument(idArgument()).argument("[body]", "the new body");
    declareFieldFlags(command, changeScopeFlag())
      .option("--no-pinned", "unpin it")
      .option("--append", "add the body to the end instead of replacing");
    for (const name of CLEARABLE) {
      command.option(`--clear-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`, `remove ${name}`);
    }
  },
  examples: [
    'engram edit x7k9m4t8 --append "It also breaks on Windows."',
    "engram edit x7k9m4t8 --status archived    # forget it without deleting it",
    "engram edit x7k9m4t8                      # open the file in your editor",
  ],
  output: edit.output,
  async run(call) {
    const [id = "", argument] = call.args;
    const { stdin, ...flags } = call.options;
    const clear = CLEARABLE.filter((name) => clearOption(name) in flags);
    const input: Input = Object.fromEntries(Object.entries(flags).filter(([name]) => !name.startsWith("clear")));
    const body = await givenBody(argument, stdin);
    const { scope: _, allowSecrets, ...changes } = flags;
    const opensEditor = body === undefined && Object.keys(changes).length === 0 && (!allowSecrets || isInteractive());
    const result = await (opensEditor
      ? editInEditor(call, id, input)
      : edit(call.workspace, { ...input, id, body, clear }));
    await presentWrite(call, result, "Saved");
  },
};

export async function editInEditor(
  { workspace }: Call,
  typed: string,
  { scope, allowSecrets }: Input,
): ReturnType<typeof rewrite> {
  if (!isInteractive()) {
    throw new EngramError(
      "usage",
      "There is nothing to change, and no terminal for an editor.",
      "Give a flag, a body or --stdin.",
    );
  }
  const { id, text: base } = await sourceOf(workspace, { id: typed, scope });
  const { withEditor } = await import("../editor.ts");
  return withEditor(workspace, base, (text) => rewrite(workspace, { id, base, text, scope, allowSecrets }));
}
