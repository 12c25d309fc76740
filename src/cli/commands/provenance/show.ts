import { entryStory } from "../../../operations/provenance/story.ts";
import { type CommandDefinition, lines, present } from "../../command.ts";
import { idArgument, readScopeFlag } from "../../flags.ts";
import { receiptLine } from "./lines.ts";

export const command: CommandDefinition<Omit<Parameters<typeof entryStory>[1], "id">> = {
  declare: (command) =>
    command
      .addArgument(idArgument())
      .addOption(Object.assign(readScopeFlag(), { description: "which memory; by default both" })),
  output: entryStory.output,
  showsEntries: true,
  async run(call) {
    const story = await entryStory(call.workspace, { ...call.options, id: call.args[0] ?? "" });
    const { id, entry, lineage, receipts, commits, changedOutside } = story;
    const outside = changedOutside === null ? "unknown, as it has no receipt here" : changedOutside ? "yes" : "no";
    const source = [entry?.sourceType, entry?.sourceRef].filter(Boolean).join(" ");
    const facts = [
      ...(entry ? [`created: ${entry.created}${entry.author ? ` by ${entry.author}` : ""}`] : []),
      ...(source ? [`source: ${source}`] : []),
      ...lineage.supersedes.map((other) => `supersedes: ${other.id} ${other.title}`),
      ...lineage.supersededBy.map((other) => `superseded by: ${other.id} ${other.title}`),
      `changed outside engram: ${outside}`,
      ...commits.map(
        ({ commit, time, author, subject }) => `commit ${commit.slice(0, 10)}  ${time}  ${author}: ${subject}`,
      ),
    ];
    await present(call, story, (style) =>
      lines([
        `${style.id(id)}  ${style.strong(entry?.title ?? "(deleted)")}`,
        ...facts.map(style.plain),
        ...receipts.map((receipt) => `receipt ${receiptLine(receipt, style)}`),
      ]),
    );
  },
};
