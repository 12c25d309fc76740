import { relative, sep } from "node:path";
import type { Command } from "commander";
import { EngramError } from "../errors.ts";
import { planSetup, type SetupPlan, type SetupReport } from "../operations/install.ts";
import { HOST_NAMES } from "../setup/installers.ts";
import type { Workspace } from "../store/workspace.ts";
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
    .argument("[hosts...]", `${HOST_NAMES.join(", ")}; semantic, for search by meaning; or speech, for audio and video`)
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
    for (const line of changeLines(report, call.workspace)) say(line);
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
    lines(
      [...(asks ? [] : changeLines(report, call.workspace)), outcome, ...report.steps.map((step) => `- ${step}`)].map(
        style.plain,
      ),
    ),
  );
}

/** What can be installed besides hosts. */
const MODELS: Record<string, (workspace: Workspace, installs: boolean, model?: string) => Promise<SetupPlan>> = {
  async semantic(workspace, installs, model) {
    const { planSemanticInstall, planSemanticUninstall } = await import("../operations/semantic.ts");
    return installs ? planSemanticInstall(workspace, model) : planSemanticUninstall(workspace);
  },
  async speech(workspace, installs, model) {
    const { planSpeechInstall, planSpeechUninstall } = await import("../operations/speech.ts");
    return installs ? planSpeechInstall(workspace, model) : planSpeechUninstall(workspace);
  },
};

export function isModel(name: string): boolean {
  return Object.hasOwn(MODELS, name.toLowerCase());
}

async function plansFor(
  { workspace, args, options }: Call<SetupOptions>,
  action: "install" | "uninstall",
): Promise<SetupPlan[]> {
  const hosts = args.filter((name) => !isModel(name));
  const forHosts = () => planSetup(workspace, action, { hosts, global: options.global, packageDir: packageFolder() });
  if (hosts.length === args.length) return [forHosts()];
  const named = Object.entries(MODELS).filter(([model]) => args.some((name) => name.toLowerCase() === model));
  const models = await Promise.all(named.map(([, plan]) => plan(workspace, action === "install", options.model)));
  return hosts.length > 0 ? [forHosts(), ...models] : models;
}

function changeLines({ changes }: SetupReport, { cwd }: Workspace): string[] {
  return changes.map(({ action, path, host, holds }) => {
    // Only what lies below the working folder is shortened: a way out through ../ would hide whose settings they are.
    const shown = path.startsWith(cwd + sep) ? relative(cwd, path) : path;
    return `${action.padEnd(9)} ${shown}  (${host}: ${holds})`;
  });
}
