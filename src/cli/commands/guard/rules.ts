import { guardRules } from "../../../operations/guard/rules.ts";
import { type CommandDefinition, lines, present } from "../../command.ts";
import type { Style } from "../../style.ts";
import { type RepoOption, repoFlag, workspaceFor } from "./repo.ts";

type Listing = Awaited<ReturnType<typeof guardRules>>;

export const command: CommandDefinition<RepoOption> = {
  declare: (command) => command.addOption(repoFlag()),
  output: guardRules.output,
  async run(call) {
    const result = await guardRules(await workspaceFor(call), {});
    await present(call, result, (style) => listingText(result, style));
  },
};

export function standing({ enabled, enforced }: Listing["rules"][number]): string {
  return enforced ? "enforced" : enabled ? "not in profile" : "off";
}

export function listingText({ profile, rules, allow }: Listing, style: Style): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return lines([
    `profile: ${profile}`,
    ...rules.map((rule) =>
      [style.id(rule.id.padEnd(width)), rule.level.padEnd(5), standing(rule).padEnd(14), style.faint(rule.why)].join(
        "  ",
      ),
    ),
    ...allow.map(({ command, reason, repository }) =>
      style.plain(`allowed${repository ? " here" : ""}: ${command}${reason ? `  (${reason})` : ""}`),
    ),
  ]);
}
