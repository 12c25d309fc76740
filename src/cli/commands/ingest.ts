import { Option } from "commander";
import * as z from "zod/mini";
import { type MemoryScope, SCOPES } from "../../entry/fields.ts";
import { FORMAT_NAMES } from "../../ingest/formats.ts";
import { findSources } from "../../operations/ingest/find.ts";
import { ingest } from "../../operations/ingest/ingest.ts";
import { counted, printable } from "../../text/printable.ts";
import { type Call, type CommandDefinition, lines, note, present } from "../command.ts";
import { nearPath } from "../entry-lines.ts";
import { choiceFlag } from "../flags.ts";
import { presentIngest } from "../ingest-report.ts";
import { chooseMany, isInteractive } from "../prompt.ts";

export interface IngestOptions {
  as?: string;
  accept?: boolean;
  scope?: MemoryScope;
  dryRun?: boolean;
  watch?: string;
  slim?: boolean;
  yes?: boolean;
}

const KINDS = { instructions: "instructions", decisions: "decision records", "claude-memory": "Claude Code's memory" };

export const command: CommandDefinition<IngestOptions> = {
  declare: (command) =>
    command
      .argument("[sources...]", "files, folders, URLs, or - for standard input; with none, it looks in this repository")
      .addOption(choiceFlag("--as <format>", "the format, when it is not recognised", FORMAT_NAMES))
      .option("--accept", "write to memory, not to the inbox")
      .addOption(
        choiceFlag(
          "-s, --scope <scope>",
          "where accepted entries go; by default the project's own files go to project memory, and all else to personal",
          SCOPES,
        ),
      )
      .option("--dry-run", "print the plan and write nothing")
      .addOption(
        new Option("--watch <folder>", "ingest the folder, then each file as it arrives").conflicts([
          "slim",
          "dryRun",
          "json",
        ]),
      )
      .option("--slim", "replace the accepted sections of a committed instruction file with a pointer")
      .option("-y, --yes", "take everything found, and slim, without asking"),
  examples: [
    "engram ingest",
    "engram ingest docs/adr --accept",
    "gh issue view 12 --json title,body,comments,url | engram ingest -",
  ],
  output: () => {
    const slimmed = z.array(z.object({ source: z.string(), sections: z.int(), diff: z.string() }));
    return z.extend(ingest.output(), {
      found: z.optional(findSources.output().shape.found),
      slimmed: z.optional(slimmed),
    });
  },
  async run(call) {
    const { watch, slim, yes: _, ...input } = call.options;
    if (watch !== undefined) return (await import("../ingest-watch.ts")).watchFolder(call, watch, input);
    const sources = call.args.length > 0 ? call.args : await offer(call);
    if (sources.length === 0) return true;
    const result = await ingest(call.workspace, { ...input, sources });
    if (!slim) return presentIngest(call, result);
    return (await import("../ingest-slim.ts")).slimAfter(call, sources, result);
  },
};

/** The sources that the user takes of those found. Where nobody can be asked, they are only listed. */
async function offer(call: Call<IngestOptions>): Promise<string[]> {
  const { found } = await findSources(call.workspace, {});
  const choices = found.map(({ kind, path, files }) => {
    const label = `${nearPath(call.workspace.cwd, path)}  ${KINDS[kind]}${files > 1 ? `, ${counted(files, "file")}` : ""}`;
    return { value: path, label: printable(label), chosen: true };
  });
  if (found.length > 0 && call.options.yes) return found.map(({ path }) => path);
  if (found.length > 0 && isInteractive() && !call.json) return chooseMany("Ingest which of these?", choices);
  await present(call, { added: [], skipped: [], failed: [], warnings: [], found }, () =>
    lines(choices.map(({ label }) => label)),
  );
  note(
    call,
    found.length > 0
      ? "Name those to ingest, or take them all with --yes."
      : "Found nothing here. Name a file, folder or URL.",
  );
  return [];
}
