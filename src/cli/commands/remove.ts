import type { Scope } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { remove } from "../../operations/remove.ts";
import { sourceOf } from "../../operations/rewrite.ts";
import type { CommandDefinition } from "../command.ts";
import { presentWrite } from "../entry-lines.ts";
import { changeScopeFlag, idArgument } from "../flags.ts";
import { cancelled, confirm, isInteractive } from "../prompt.ts";

export const command: CommandDefinition<{ scope?: Scope; yes?: boolean }> = {
  declare: (command) =>
    command.addArgument(idArgument()).addOption(changeScopeFlag()).option("-y, --yes", "do not ask first"),
  output: remove.output,
  async run(call) {
    const { scope, yes } = call.options;
    let [id = ""] = call.args;
    if (!yes) {
      const found = await sourceOf(call.workspace, { id, scope });
      if (!isInteractive()) {
        const hint = `Add --yes to delete it, or keep it out of results with: engram edit ${found.id} --status archived`;
        throw new EngramError(
          "refused",
          `Deleting "${found.title}" needs a yes, and there is no terminal to ask on.`,
          hint,
        );
      }
      if (!(await confirm(`Delete "${found.title}"?`, false))) throw cancelled();
      id = found.id;
    }
    await presentWrite(call, await remove(call.workspace, { id, scope }), "Deleted");
  },
};
