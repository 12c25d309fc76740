import type { Command } from "commander";
import { EngramError } from "../errors.ts";
import { planSetup, type SetupPlan, type SetupReport } from "../operations/install.ts";
import { HOST_NAMES } from "../setup/installers.ts";
import { type Call, lines, present } from "./command.ts";
import { say } from "./output.ts";
import { packageFolder } from "./package-folder.ts";
import { confirm, isInteractive } from "./prompt.ts";

export interface SetupOptions {
  global?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  model?: string;
}

export function declareSetup(command: Command): Command {
  return command
    .argument("[hosts...]", `${HOST_NAMES.join(", ")}; or semantic, for search by meaning`)
    .option("--global", "your own settings, for every project, instead of this project's")
    .option("--dry-run", "show the plan and change nothing")
    .option("-y, --yes", "do not ask first");
}

/** Plans, asks and applies. */
export async function runSetup(call: Call<SetupOptions>, action: "install" | "uninstall"): Promise<void> {
  const { dryRun, yes } = call.options;
  const plans = await plansFor(call, action);
  const report = { changes: plans.flatMap((plan) => plan.report.changes), steps: [] as string[] };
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
  for (const plan of applied ? plans : []) await plan.apply();
  report.steps = plans.flatMap((plan) => plan.report.steps);
  const outcome = !hasWork ? "Nothing to change." : applied ? "Done." : "A dry run: nothing was changed.";
  await present(call, { applied, ...report }, (style) =>
    lines([...(asks ? [] : changeLines(report)), outcome, ...report.steps.map((step) => `- ${step}`)].map(style.plain)),
  );
}

export function isSemantic(name: string): boolean {
  return name.toLowerCase() === "semantic";
}

async function plansFor(
  { workspace, args, options }: Call<SetupOptions>,
  action: "install" | "uninstall",
): Promise<SetupPlan[]> {
  const hosts = args.filter((name) => !isSemantic(name));
  const forHosts = () => planSetup(workspace, action, { hosts, global: options.global, packageDir: packageFolder() });
  if (hosts.length === args.length) return [forHosts()];
  const { planSemanticInstall, planSemanticUninstall } = await import("../operations/semantic.ts");
  const semantic =
    action === "install" ? planSemanticInstall(workspace, options.model) : planSemanticUninstall(workspace);
  return hosts.length > 0 ? [forHosts(), semantic] : [semantic];
}

function changeLines({ changes }: SetupReport): string[] {
  return changes.map(({ action, path, host, holds }) => `${action.padEnd(9)} ${path}  (${host}: ${holds})`);
}
