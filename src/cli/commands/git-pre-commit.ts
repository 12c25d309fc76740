import { checkStaged } from "../../operations/check-staged.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { diagnosticLines } from "../diagnostic-lines.ts";
import { say } from "../output.ts";

export const command: CommandDefinition = {
  async run(call) {
    const diagnostics = await checkStaged(call.workspace);
    await present(call, {}, (style) =>
      lines(diagnostics.map((each) => diagnosticLines(each, call.workspace.cwd, style))),
    );
    const ok = diagnostics.every(({ severity }) => severity !== "error");
    if (!ok)
      say("engram: staged entries have errors. Correct them and `git add` them again, or commit with --no-verify.");
    return ok;
  },
};
