import { GUARD_LEVELS } from "../../../entry/fields.ts";
import type { GuardEdit } from "../../../guard/edit.ts";
import { changeGuard } from "../../../operations/guard/change.ts";
import { guardRules } from "../../../operations/guard/rules.ts";
import type { Workspace } from "../../../store/workspace.ts";
import { type CommandDefinition, present } from "../../command.ts";
import { choose, isInteractive } from "../../prompt.ts";
import { onlyRepoFlag, type RepoOption, workspaceFor } from "./repo.ts";
import { listingText, standing } from "./rules.ts";

export const command: CommandDefinition<RepoOption> = {
  declare: (command) => command.addOption(onlyRepoFlag()),
  output: guardRules.output,
  async run(call) {
    const workspace = await workspaceFor(call);
    if (isInteractive() && !call.json) await changeRules(workspace, call.options.repo !== undefined);
    const result = await guardRules(workspace, {});
    await present(call, result, (style) => listingText(result, style));
  },
};

async function changeRules(workspace: Workspace, onlyHere: boolean): Promise<void> {
  for (;;) {
    const { rules } = await guardRules(workspace, {});
    const rule = await choose("Change which rule?", [
      { label: "None: finish", value: undefined },
      ...rules.map((value) => ({ label: `${value.id} (${value.level}, ${standing(value)})`, value })),
    ]);
    if (!rule) return;
    const edit = await choose<GuardEdit>(rule.why, [
      { label: rule.enforced ? "Turn it off" : "Turn it on", value: { verb: "toggle", rule: rule.id } },
      ...GUARD_LEVELS.map((level) => ({ label: level, value: { verb: "level", rule: rule.id, level } as const })),
    ]);
    if (edit) await changeGuard(workspace, edit, onlyHere);
  }
}
