import { STATES } from "../../catalog/layout.ts";
import { list } from "../../operations/list.ts";
import { type CommandDefinition, lines, note, noteMissingProject, present } from "../command.ts";
import { entryLine } from "../entry-lines.ts";
import {
  allFlag,
  asOfFlag,
  choiceFlag,
  lookupScopeFlag,
  numberFlag,
  offsetFlag,
  tagFilterFlag,
  typeFilterFlag,
} from "../flags.ts";

export const command: CommandDefinition<Parameters<typeof list>[1] & { tag?: string[] }> = {
  declare: (command) =>
    command
      .addOption(lookupScopeFlag())
      .addOption(asOfFlag())
      .addOption(typeFilterFlag())
      .addOption(tagFilterFlag())
      .addOption(choiceFlag("--status <status>", "only entries in this state", STATES))
      .option("--pinned", "only pinned entries")
      .addOption(allFlag())
      .option("--full", "include the bodies, and with --json every field")
      .addOption(numberFlag("-n, --limit <n>", "show at most this many", 1))
      .addOption(offsetFlag()),
  output: list.output,
  showsEntries: true,
  async run(call) {
    const { tag, ...input } = call.options;
    const page = await list.unchecked(call.workspace, { ...input, tags: tag, preview: !call.json });
    await present(call, page, (style) =>
      lines(
        page.results.map(
          (entry) =>
            entryLine(entry, style, input.scope === "all") + (entry.body ? `\n\n${style.plain(entry.body)}\n` : ""),
        ),
      ),
    );
    if (page.total === 0) note(call, "No entries.");
    else if (page.nextOffset !== null)
      note(call, `${page.total - page.nextOffset} more. Continue with --offset ${page.nextOffset}.`);
    noteMissingProject(call);
  },
};
