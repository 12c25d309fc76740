import type { MemoryScope } from "../../../entry/fields.ts";
import { EngramError } from "../../../errors.ts";
import { add } from "../../../operations/add.ts";
import type { CommandDefinition } from "../../command.ts";
import { presentWrite } from "../../entry-lines.ts";
import { listFlag, writeScopeFlag } from "../../flags.ts";
import { say } from "../../output.ts";
import { isInteractive } from "../../prompt.ts";

export const command: CommandDefinition<{ brief?: string; evidence?: string; tags?: string[]; scope?: MemoryScope }> = {
  declare: (command) =>
    command
      .argument("<title>", "the work, in one line")
      .option("--brief <text>", "what someone needs to know to take it up")
      .option("--evidence <command>", "a shell command that succeeds once the work is done")
      .addOption(listFlag("--tags <a,b>", "subjects, for filters and ranking"))
      .addOption(writeScopeFlag()),
  examples: ['engram task add "Port the importer" --brief "CSV is left." --evidence "npm test -- importer"'],
  output: add.output,
  async run(call) {
    const { workspace, args, options } = call;
    const { brief: body, tags, scope } = options;
    const evidence = options.evidence?.trim();
    if (evidence === "") throw new EngramError("usage", "The evidence is empty.", "Give a command, or leave it out.");
    const task = { state: "open" as const, ...(evidence && { evidence }) };
    const result = await add(workspace, { type: "issue", title: args[0], body, tags, scope, task });
    const { id, scope: addedTo } = result.entry;
    await presentWrite(call, result, `${result.created ? "Added to" : "Already in"} ${addedTo} memory`);
    if (!evidence) return;
    const { inspectTrust } = await import("../../../operations/trust.ts");
    const stored = (await inspectTrust(workspace, { id, scope: addedTo })).evidence;
    if (!stored || stored.approved) return;
    const { approveEvidence } = await import("../../approve-evidence.ts");
    if (isInteractive() && (await approveEvidence(workspace, id, stored, true).catch(() => false))) return;
    say(`Its evidence will not run until you approve it in your own terminal: engram trust ${id}`);
  },
};
