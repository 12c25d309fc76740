import { type MemoryScope, SCOPES } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { getConfig, setConfig } from "../../operations/config.ts";
import { describeValues, SETTING_NAMES, settingOf } from "../../store/settings.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { choiceFlag } from "../flags.ts";

/** How many arguments each action takes after its name. */
const ARGUMENTS: Record<string, number[]> = { list: [0], get: [0, 1], set: [2], unset: [1] };

export const command: CommandDefinition<{ scope?: MemoryScope; repo?: boolean }> = {
  declare: (command) =>
    command
      .argument("[action]", "get, set or unset; with none, print every setting")
      .argument("[key]", "one of the settings below")
      .argument("[value]", "for set")
      .addOption(choiceFlag("-s, --scope <scope>", "the file to write, for a setting that both can hold", SCOPES))
      .option("--repo", "set it for you in this repository only")
      .addHelpText("after", () => {
        const rows = SETTING_NAMES.map(
          (name) => `  ${name}: ${describeValues(name)}\n      ${settingOf(name).description}`,
        );
        return `\nSettings:\n${rows.join("\n")}`;
      }),
  examples: ["engram config set author Ada", "engram config set autoRecall off --repo"],
  output: getConfig.output,
  async run(call) {
    const [action = "list", ...rest] = call.args;
    const [key, value = null] = rest;
    if (!Object.hasOwn(ARGUMENTS, action) || !ARGUMENTS[action]?.includes(rest.length)) {
      throw new EngramError(
        "usage",
        Object.hasOwn(ARGUMENTS, action)
          ? `The wrong number of arguments follows "${action}".`
          : `There is no config action "${action}".`,
        "Use: config, config get <key>, config set <key> <value>, config unset <key>",
      );
    }
    const writes = key !== undefined && action !== "get";
    const result = await (writes
      ? setConfig(call.workspace, { ...call.options, key, value })
      : getConfig(call.workspace, { key }));
    const valueOnly = key !== undefined && !writes;
    await present(call, result, (style) =>
      lines(
        Object.entries(result.settings).map(([name, set]) =>
          style.plain(valueOnly ? valueText(set) : `${name} = ${valueText(set)}`.trimEnd()),
        ),
      ),
    );
  },
};

function valueText(value: string | boolean | null): string {
  return typeof value === "boolean" ? (value ? "on" : "off") : (value ?? "");
}
