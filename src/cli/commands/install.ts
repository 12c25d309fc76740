import { EngramError } from "../../errors.ts";
import { init } from "../../operations/init.ts";
import { setupPlaceOf, setupSchema } from "../../operations/install.ts";
import { HOST_NAMES, INSTALLERS } from "../../setup/installers.ts";
import { detectHosts } from "../../setup/survey.ts";
import { openWorkspace, type Workspace } from "../../store/workspace.ts";
import type { Call, CommandDefinition } from "../command.ts";
import { offerCapture } from "../offer-capture.ts";
import { offerProfile } from "../offer-profile.ts";
import { say } from "../output.ts";
import { packageFolder } from "../package-folder.ts";
import { chooseMany, confirm, isInteractive } from "../prompt.ts";
import { declareSetup, isModel, runSetup, type SetupOptions } from "../setup-flow.ts";

export const command: CommandDefinition<SetupOptions> = {
  declare: (command) =>
    declareSetup(command).option(
      "--model <model>",
      "for semantic: a folder that holds it; for speech: that, tiny, base or small",
    ),
  examples: [
    "engram install",
    "engram install claude codex --yes",
    "engram install gemini --global --dry-run",
    "engram install semantic",
    "engram install speech --model small",
  ],
  output: setupSchema,
  async run(call) {
    const { workspace, options } = call;
    if (options.model !== undefined && call.args.filter(isModel).length !== 1)
      throw new EngramError(
        "usage",
        "--model is for `engram install semantic` or `engram install speech`, one at a time.",
      );
    const global = options.global || (call.args.length === 0 && !workspace.project && !workspace.repository);
    const args = call.args.length > 0 ? call.args : await chooseHosts(call, global);
    const offersInit = !workspace.project && workspace.repository && !global && !options.yes && !options.dryRun;
    const ready = offersInit && !args.every(isModel) && isInteractive() ? await offerInit(workspace) : workspace;
    await runSetup({ ...call, args, workspace: ready, options: { ...options, global } }, "install");
    if (call.args.length === 0 && !options.yes && !options.dryRun) {
      await offerCapture(ready, global);
      await offerProfile(ready, global);
    }
  },
};

async function chooseHosts({ workspace }: Call, global: boolean): Promise<string[]> {
  const found = detectHosts(setupPlaceOf(workspace, packageFolder()));
  if (!isInteractive()) {
    const hint = `Choose from ${HOST_NAMES.join(", ")}.${found.length > 0 ? ` Found here: ${found.join(", ")}.` : ""}`;
    throw new EngramError("usage", "Name a host, as there is no terminal to ask on.", hint);
  }
  const choices = HOST_NAMES.filter((host) => !global || INSTALLERS[host].scopes.includes("user")).map((host) => ({
    value: host,
    label: INSTALLERS[host].label,
    chosen: found.includes(host),
  }));
  return chooseMany(`Set engram up ${global ? "for all your projects" : "here"} in which hosts?`, choices);
}

async function offerInit(workspace: Workspace): Promise<Workspace> {
  if (!(await confirm("This repository has no project memory. Create it now?", true))) return workspace;
  const tracked = await confirm("Commit it, so that the team shares it?", true);
  const { path, warnings } = await init(workspace, { tracked });
  for (const line of [`Created project memory in ${path}.`, ...warnings]) say(line);
  return openWorkspace(workspace);
}
