import * as z from "zod/mini";
import { EngramError } from "../../errors.ts";
import type { Workspace } from "../../store/workspace.ts";
import { setupPlaceOf } from "../install.ts";
import { type Check, fault } from "./finding.ts";
import { checkGuardSettings } from "./guard-check.ts";
import { checkFailures, checkHosts } from "./host-checks.ts";
import { checkSemantic, checkSpeech } from "./model-check.ts";
import { checkSearch } from "./search-check.ts";
import { checkCaches, checkGit, checkPrivateFolder, checkSettings, checkStores } from "./store-checks.ts";

/** In order: the private folder holds settings, reading the stores warms the index for hooks, and hooks may fail. */
const CHECKS: Record<string, Check> = {
  private: checkPrivateFolder,
  config: checkSettings,
  stores: checkStores,
  cache: checkCaches,
  search: checkSearch,
  semantic: checkSemantic,
  speech: checkSpeech,
  git: checkGit,
  guard: checkGuardSettings,
  hosts: checkHosts,
  failures: checkFailures,
};

export function doctorSchema() {
  const finding = z.object({
    check: z.string(),
    status: z.enum(["ok", "warning", "error"]),
    message: z.string(),
    fix: z.optional(z.string()),
    bytes: z.optional(z.int()),
    ms: z.optional(z.int()),
  });
  return z.object({ ok: z.boolean(), findings: z.array(finding) });
}

/** Checks the whole set-up. Only errors fail it. */
export async function doctor(workspace: Workspace, packageDir: string) {
  const place = setupPlaceOf(workspace, packageDir);
  const findings: z.output<ReturnType<typeof doctorSchema>>["findings"] = [];
  for (const [check, run] of Object.entries(CHECKS)) {
    const found = await run(workspace, place).catch((error: Error) => [
      fault(error.message, (error instanceof EngramError && error.hint) || "Check the permissions of that path."),
    ]);
    findings.push(...found.map((finding) => ({ check, ...finding })));
  }
  return { ok: findings.every(({ status }) => status !== "error"), findings };
}
