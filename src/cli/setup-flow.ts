import type { Command } from "commander";
import { EngramError } from "../errors.ts";
import { planSetup, type SetupReport } from "../operations/install.ts";
import { HOST_NAMES } from "../setup/installers.ts";
import { type Call, lines, present } from "./command.ts";
import { say } from "./output.ts";
import { packageFolder } from "./package-folder.ts";
import { confirm, isInteractive } from "./prompt.ts";

export interface SetupOptions {
  global?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export function declareSetup(command: Command): Command {
  return command
    .argument("[hosts...]", HOST_NAMES.join(", "))
    .option("--global", "your own settings, for every project, instead of this project's")
    .option("--dry-run", "show the plan and change nothing")
    .option("-y, --yes", "do not ask first");
}

/** Plans, asks and applies. */
export async function runSetup(call: Call<SetupOptions>, action: "install" | "uninstall"): Promise<void> {
  const { global, dryRun, yes } = call.options;
  const { report, apply } = planSetup(call.workspace, action, {
    hosts: call.args,
    global,
    packageDir: packageFolder(),
  });
  const hasWork = report.changes.some((change) => change.action !== "unchanged");
  const asks = hasWork && !dryRun && !yes;
  if (asks) {
    for (const line of changeLines(report)) say(line);
    if (!isInteractive()) {
      const message = "These changes need a yes, and there is no terminal to ask on.";
      throw new EngramError("refused", message, "Add --yes to make them.");
    }
    if (!(await confirm("Make these changes?", true)))
      throw new EngramError("refused", "Cancelled. No host's settings were changed.");
  }
  const applied = hasWork && !dryRun;
  if (applied) apply();
  const outcome = !hasWork ? "Nothing to change." : applied ? "Done." : "A dry run: nothing was changed.";
  await present(call, { applied, ...report }, (style) =>
    lines([...(asks ? [] : changeLines(report)), outcome, ...report.steps.map((step) => `- ${step}`)].map(style.plain)),
  );
}

function changeLines({ changes }: SetupReport): string[] {
  return changes.map(({ action, path, host, holds }) => `${action.padEnd(9)} ${path}  (${host}: ${holds})`);
}
