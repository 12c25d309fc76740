import { homedir } from "node:os";
import * as z from "zod/mini";
import { CLI_VERBS, guidance } from "../context/guidance.ts";
import { EngramError } from "../errors.ts";
import { applyPlan } from "../setup/apply.ts";
import { HOST_NAMES, type HostName, isHostName } from "../setup/installers.ts";
import type { SetupPlace } from "../setup/place.ts";
import { planInstall, planUninstall } from "../setup/plan.ts";
import type { Workspace } from "../store/workspace.ts";

export function setupSchema() {
  return z.object({
    applied: z.boolean(),
    changes: z.array(
      z.object({
        host: z.enum([...HOST_NAMES, "semantic", "speech"]),
        scope: z.enum(["project", "user"]),
        path: z.string(),
        holds: z.string(),
        action: z.enum(["create", "update", "remove", "unchanged"]),
      }),
    ),
    steps: z.array(z.string()),
  });
}

export type SetupReport = Omit<z.output<ReturnType<typeof setupSchema>>, "applied">;

export interface SetupPlan {
  report: SetupReport;
  apply(): Promise<void> | void;
}

export function setupPlaceOf({ project, repository, home }: Workspace, packageDir: string): SetupPlace {
  const root = project?.root ?? repository?.root;
  return { root, engramHome: home, packageDir, guidance: guidance(CLI_VERBS), userHome: homedir(), env: process.env };
}

/** What `install` or `uninstall` would change, and the function that does it. The files' contents stay inside. */
export function planSetup(
  workspace: Workspace,
  action: "install" | "uninstall",
  { hosts, global, packageDir }: { hosts: string[]; global?: boolean; packageDir: string },
): SetupPlan {
  const place = setupPlaceOf(workspace, packageDir);
  const plan = (action === "install" ? planInstall : planUninstall)(place, { hosts: hosts.map(hostNamed), global });
  const needsInit = action === "install" && workspace.repository && !workspace.project;
  const steps = [
    ...(needsInit ? ["This repository has no project memory yet: run `engram init`."] : []),
    ...plan.steps,
  ];
  return { report: { changes: plan.changes, steps }, apply: () => applyPlan(place, plan) };
}

function hostNamed(typed: string): HostName {
  const name = typed.toLowerCase();
  if (isHostName(name)) return name;
  throw new EngramError(
    "usage",
    `There is no host "${typed}".`,
    `Choose from ${HOST_NAMES.join(", ")}, semantic or speech.`,
  );
}
