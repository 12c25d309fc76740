import { CODES } from "../../check/diagnostic.ts";
import { check, failsCheck } from "../../operations/check.ts";
import { counted } from "../../text/printable.ts";
import { type CommandDefinition, lines, note, present } from "../command.ts";
import { annotation, diagnosticLines, repairLine } from "../diagnostic-lines.ts";
import { choiceFlag, listFlag, readScopeFlag } from "../flags.ts";

export const command: CommandDefinition<Parameters<typeof check>[1] & { format?: "text" | "github" }> = {
  declare: (command) =>
    command
      .addOption(readScopeFlag())
      .option(
        "--fix",
        "first adopt plain Markdown files, fill in missing fields, mend file names and follow moved code",
      )
      .option("--since <ref>", "report only what this branch has caused since it left that git ref")
      .addOption(listFlag("--fail-on <codes>", "also fail on these warnings", CODES))
      .option("--strict", "fail on every warning")
      .addOption(
        choiceFlag("--format <format>", "github prints workflow annotations", ["text", "github"]).conflicts("json"),
      ),
  examples: [
    "engram check --fix",
    "engram check --fail-on expired,supersession_fork --format github",
    "engram check --since origin/main --fail-on anchor_changed,anchor_missing",
  ],
  output: check.output,
  async run(call) {
    const { format, ...input } = call.options;
    const { cwd, repository } = call.workspace;
    const result = await check(call.workspace, input);
    const { diagnostics, fixed, files, ok } = result;
    await present(call, result, (style) =>
      lines([
        ...fixed.map((repair) => repairLine(repair, cwd, style)),
        ...diagnostics.map((each) =>
          format === "github"
            ? annotation(each, repository?.root ?? cwd, failsCheck(each, input))
            : diagnosticLines(each, cwd, style),
        ),
      ]),
    );
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const why = ok || errors > 0 ? "" : `, and ${input.strict ? "--strict" : "--fail-on"} counts that as a failure`;
    note(
      call,
      `${ok ? "Passed" : "Failed"}: ${counted(files, "file")}, ${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}${why}.`,
    );
    return ok;
  },
};
