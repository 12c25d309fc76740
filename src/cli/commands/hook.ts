import { EngramError } from "../../errors.ts";
import type { CommandDefinition } from "../command.ts";

/** Only the help: src/cli/main.ts starts a real hook without the flag parser. */
export const command: CommandDefinition = {
  declare: (command) =>
    command
      .argument("[host]", "claude, codex, gemini or cursor; the event comes as JSON on standard input")
      .option("--global", "this is the user's hook, which answers in place of the project's"),
  async run() {
    const hint =
      "A host runs `engram hook <host>`, and names the folder in its event. Set it up with `engram install`.";
    throw new EngramError("usage", "hook takes a host, and no -C.", hint);
  },
};
