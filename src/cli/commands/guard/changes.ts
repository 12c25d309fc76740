import type { Command } from "commander";
import { GUARD_LEVELS } from "../../../entry/fields.ts";
import { EngramError } from "../../../errors.ts";
import type { GuardEdit } from "../../../guard/edit.ts";
import type { Level } from "../../../guard/rules/rule.ts";
import { changeGuard } from "../../../operations/guard/change.ts";
import { guardRules } from "../../../operations/guard/rules.ts";
import { type Call, type CommandDefinition, note, present } from "../../command.ts";
import { cancelled, confirm, isInteractive } from "../../prompt.ts";
import { onlyRepoFlag, type RepoOption, workspaceFor } from "./repo.ts";
import { listingText } from "./rules.ts";

type Options = RepoOption & { reason?: string; level?: string; yes?: boolean };

const RULE = "an id from `engram guard rules`";
const LEVELS = GUARD_LEVELS.join(", ");

export const toggle = changing(
  (command) => command.argument("<rule>", RULE),
  ({ args }) => ({ verb: "toggle", rule: ruleOf(args) }),
);

export const level = changing(
  (command) => command.argument("<rule>", RULE).argument("<level>", LEVELS),
  ({ args }) => ({ verb: "level", rule: ruleOf(args), level: levelOf(args[1]) }),
);

export const allow = changing(
  (command) =>
    command
      .argument("<command>", "a shell command, as one quoted argument")
      .option("--reason <text>", "why it is allowed"),
  ({ args: [command = ""], options }) => ({ verb: "allow", command, reason: options.reason }),
);

export const deny = changing(
  (command) => command.argument("<command>", "the command, as it was allowed"),
  ({ args: [command = ""] }) => ({ verb: "deny", command }),
);

export const defaults = changing(
  (command) => command.requiredOption("--level <level>", LEVELS),
  ({ options }) => ({ verb: "defaults", level: levelOf(options.level) }),
);

export const reset = changing(
  (command) => command.option("-y, --yes", "do not ask first"),
  async ({ options }) => {
    if (!options.yes && !isInteractive()) {
      const message = "Deleting your rules and allow-lists needs a yes, and there is no terminal to ask on.";
      throw new EngramError("refused", message, "Add --yes to delete them.");
    }
    const question = `Delete your rules, levels and allow-lists${options.repo ? " for this repository" : ""}?`;
    if (!options.yes && !(await confirm(question, false))) throw cancelled();
    return { verb: "reset" };
  },
);

function changing(
  declare: (command: Command) => Command,
  editOf: (call: Call<Options>) => GuardEdit | Promise<GuardEdit>,
): CommandDefinition<Options> {
  return {
    declare: (command) => declare(command).addOption(onlyRepoFlag()),
    output: guardRules.output,
    async run(call) {
      const [workspace, edit] = [await workspaceFor(call), await editOf(call)];
      note(call, `Saved ${await changeGuard(workspace, edit, call.options.repo !== undefined)}`);
      const result = await guardRules(workspace, {});
      const changed = "rule" in edit && {
        ...result,
        rules: result.rules.filter(({ id }) => id === edit.rule),
        allow: [],
      };
      await present(call, result, (style) => (changed ? listingText(changed, style) : ""));
    },
  };
}

function ruleOf([rule = ""]: string[]): string {
  return rule.trim().toLowerCase();
}

function levelOf(typed = ""): Level {
  const level = GUARD_LEVELS.find((each) => each === typed.toLowerCase());
  if (!level) throw new EngramError("usage", `The level must be one of ${LEVELS}.`);
  return level;
}
