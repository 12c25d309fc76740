import type { Command } from "commander";
import { SHORT_ID_LENGTH } from "../../catalog/layout.ts";
import { SCOPES } from "../../entry/fields.ts";
import { acceptProposals } from "../../operations/inbox/accept.ts";
import { listInbox } from "../../operations/inbox/list.ts";
import { rejectProposals } from "../../operations/inbox/reject.ts";
import { show } from "../../operations/show.ts";
import { counted } from "../../text/printable.ts";
import { type Call, type CommandDefinition, type CommandGroup, lines, note, present } from "../command.ts";
import { entryLine } from "../entry-lines.ts";
import { allowSecretsFlag, choiceFlag, idArgument, numberFlag, offsetFlag } from "../flags.ts";
import { say } from "../output.ts";
import { isInteractive } from "../prompt.ts";
import { renderEntry } from "./show.ts";

type Decision = Parameters<typeof acceptProposals>[1];

const SOURCE_FLAG = ["--source <name>", "the proposals from this source, or from below this folder"] as const;

const declareChoice = (command: Command): Command =>
  command
    .argument("[ids...]", "with none, a terminal asks about each proposal")
    .option("--all", "every proposal")
    .option(...SOURCE_FLAG);

const listing: CommandDefinition<Parameters<typeof listInbox>[1]> = {
  declare: (command) =>
    command
      .option(...SOURCE_FLAG)
      .addOption(numberFlag("-n, --limit <n>", "show at most this many", 1))
      .addOption(offsetFlag()),
  output: listInbox.output,
  showsEntries: true,
  async run(call) {
    const page = await listInbox(call.workspace, call.options);
    await present(call, page, (style) =>
      lines(
        page.results.flatMap((proposal, at) => {
          const { source, proposedFor, supersedes, guard } = proposal;
          const before = page.results[at - 1];
          const isFirst = source !== before?.source || proposedFor !== before.proposedFor;
          const effects = [
            supersedes && `  replaces ${supersedes.slice(-SHORT_ID_LENGTH)}`,
            guard && `  guards ${guard}`,
          ];
          return [
            ...(isFirst ? [style.plain(`${source || "No source"}, for ${proposedFor} memory`)] : []),
            `  ${entryLine(proposal, style)}${style.warning(effects.filter(Boolean).join(""))}`,
          ];
        }),
      ),
    );
    if (page.total === 0) note(call, "No proposals.");
    else if (page.nextOffset !== null)
      note(call, `${page.total - page.nextOffset} more. Continue with --offset ${page.nextOffset}.`);
  },
};

const showing: CommandDefinition = {
  declare: (command) => command.addArgument(idArgument()),
  output: show.output,
  showsEntries: true,
  async run(call) {
    const result = await show(call.workspace, { id: call.args[0] ?? "", scope: "inbox" });
    await present(call, result, (style) => renderEntry(result, style));
  },
};

const accepting: CommandDefinition<Decision> = {
  declare: (command) =>
    declareChoice(command)
      .addOption(choiceFlag("-s, --scope <scope>", "where they go; by default where each was proposed for", SCOPES))
      .addOption(allowSecretsFlag()),
  examples: ["engram inbox accept --source CLAUDE.md", "engram inbox accept x7k9m4t8 --scope project"],
  output: acceptProposals.output,
  async run(call) {
    if (mustAsk(call)) return (await import("../inbox-walk.ts")).walkInbox(call.workspace, call.options);
    const result = await acceptProposals(call.workspace, { ...call.options, ids: call.args });
    await present(call, result, () => lines(result.accepted.map(({ id }) => id)));
    for (const scope of SCOPES) {
      const count = result.accepted.filter((each) => each.scope === scope).length;
      if (count > 0) note(call, `Accepted ${counted(count, "proposal")} into ${scope} memory.`);
    }
    for (const { id, message, hint = "" } of result.failed) say(`error: ${id} stays in the inbox. ${message} ${hint}`);
    if (result.accepted.length + result.failed.length === 0) note(call, "No proposals.");
    return result.failed.length === 0;
  },
};

const rejecting: CommandDefinition<Decision> = {
  declare: declareChoice,
  output: rejectProposals.output,
  async run(call) {
    if (mustAsk(call)) return (await import("../inbox-walk.ts")).walkInbox(call.workspace, call.options);
    const result = await rejectProposals(call.workspace, { ...call.options, ids: call.args });
    await present(call, result, () => lines(result.rejected.map(({ id }) => id)));
    note(call, `Rejected ${counted(result.rejected.length, "proposal")}.`);
  },
};

function mustAsk({ args, options, json }: Call<Decision>): boolean {
  return args.length === 0 && !options.all && options.source === undefined && !json && isInteractive();
}

export const command: CommandGroup = {
  subcommands: [
    { name: "list", summary: "List the proposals that wait", load: async () => ({ command: listing }) },
    { name: "show", summary: "Print one proposal", load: async () => ({ command: showing }) },
    { name: "accept", summary: "Carry proposals into memory", load: async () => ({ command: accepting }) },
    { name: "reject", summary: "Delete proposals for good", load: async () => ({ command: rejecting }) },
  ],
};
