import { join } from "node:path";
import * as z from "zod/mini";
import type { Catalog } from "../catalog/catalog.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { anchorFaults, planMoves } from "../check/anchor-rules.ts";
import { checkConfig, checkStore } from "../check/check-store.ts";
import { CODES, type Code, type Diagnostic, diagnosticOf, type Fault } from "../check/diagnostic.ts";
import { fencedConflicts } from "../check/fenced-conflicts.ts";
import { ALL_SCOPES, type MemoryScope } from "../entry/fields.ts";
import { EngramError, systemCode } from "../errors.ts";
import { readConfig } from "../store/config.ts";
import { SETTINGS } from "../store/settings.ts";
import { type Store, storeOf } from "../store/stores.ts";
import { ENGRAM_FOLDER, type Workspace } from "../store/workspace.ts";
import { defineOperation } from "./operation.ts";
import { applyRepairs, type Repaired, repairedSchema } from "./repair.ts";
import { described, readScope } from "./shapes.ts";

const NO_STORE: Fault = {
  code: "store_missing",
  message: "there is no project memory here",
  hint: "Run `engram init`, and commit .engram.",
};

interface Report {
  files: number;
  diagnostics: Diagnostic[];
  fixed: Repaired[];
}

/** Checks every file and config of a scope. Errors fail, and so does a scope that cannot be checked. */
export const check = defineOperation({
  input: z.strictObject({
    scope: readScope(),
    fix: described(z.boolean(), "First make the repairs that change no body."),
    since: described(z.string(), "Report only what the changes since the merge base with this git ref cause."),
    strict: described(z.boolean(), "Fail on every warning."),
    failOn: described(z.array(z.enum(CODES)), "Fail on these warnings."),
  }),
  output: () =>
    z.object({
      ok: z.boolean(),
      files: z.int(),
      diagnostics: z.array(
        z.object({
          code: z.enum(CODES),
          severity: z.enum(["error", "warning"]),
          scope: z.enum(ALL_SCOPES),
          file: z.string(),
          line: z.optional(z.int()),
          id: z.optional(z.string()),
          message: z.string(),
          hint: z.string(),
          diff: described(z.string(), "How the anchored code has changed."),
        }),
      ),
      fixed: z.array(repairedSchema()),
    }),
  async run(workspace, { scope, fix = false, since, strict, failOn }) {
    if (since !== undefined && scope && scope !== "project")
      throw new EngramError("usage", "Only project memory has a history to compare with.", "Leave out the scope.");
    const base = since === undefined ? undefined : await (await import("../check/branch.ts")).baseOf(workspace, since);
    const reports: Report[] = [];
    for (const each of scopesToCheck(workspace, scope)) reports.push(await checkScope(workspace, each, fix, base));
    const diagnostics = reports.flatMap((report) => report.diagnostics);
    return {
      ok: !diagnostics.some((each) => failsCheck(each, { strict, failOn })),
      files: reports.reduce((sum, { files }) => sum + files, 0),
      diagnostics,
      fixed: reports.flatMap(({ fixed }) => fixed),
    };
  },
});

export function failsCheck(
  { severity, code }: Diagnostic,
  { strict = false, failOn = [] }: { strict?: boolean; failOn?: Code[] },
): boolean {
  return severity === "error" || strict || failOn.includes(code);
}

/** In a repository the project is always meant, so that CI cannot pass by checking an empty home. */
function scopesToCheck({ project, repository }: Workspace, scope: MemoryScope | "all" | undefined): MemoryScope[] {
  const expectsProject = Boolean(project ?? repository);
  if (scope === "all") return expectsProject ? ["project", "personal"] : ["personal"];
  return [scope ?? (expectsProject ? "project" : "personal")];
}

async function checkScope(workspace: Workspace, scope: MemoryScope, fix: boolean, base?: string): Promise<Report> {
  const { project, repository, cwd, home } = workspace;
  const folder = scope === "personal" ? home : (project?.folder ?? join(repository?.root ?? cwd, ENGRAM_FOLDER));
  const unchecked = (fault: Fault): Report => ({
    files: 0,
    diagnostics: [diagnosticOf(fault, scope, folder)],
    fixed: [],
  });
  if (scope === "project" && !project) return unchecked(NO_STORE);
  try {
    const store = storeOf(workspace, scope);
    const fixed = fix ? await fixStore(workspace, store) : [];
    const { files, diagnostics } = await readCatalog(workspace, [store], (catalog) =>
      diagnose(workspace, catalog, store, base),
    );
    const conflicts = repository ? await fencedConflicts(repository.root, store) : [];
    return { files, diagnostics: [...conflicts, ...diagnostics], fixed };
  } catch (error) {
    if (!(error instanceof EngramError) && !(error instanceof Error && systemCode(error))) throw error;
    const hint = (error instanceof EngramError && error.hint) || "Check the folder's permissions.";
    return unchecked({ code: "store_unreadable", message: error.message, hint });
  }
}

async function diagnose(workspace: Workspace, catalog: Catalog, store: Store, base?: string) {
  if (base === undefined)
    return checkStore(catalog, store, undefined, { more: await anchorFaults(workspace, catalog) });
  return (await import("../check/branch.ts")).checkBranch(workspace, catalog, store, base);
}

async function fixStore(workspace: Workspace, store: Store<MemoryScope>): Promise<Repaired[]> {
  const config = checkConfig(store).diagnostics.length > 0 ? {} : readConfig(store.folder, store.scope);
  const { planRepairs } = await import("../check/repairs.ts");
  const repaired = await applyRepairs(workspace, store, (catalog) =>
    planRepairs(catalog, store, config.defaultType ?? SETTINGS.defaultType.default),
  );
  return [...repaired, ...(await applyRepairs(workspace, store, (catalog) => planMoves(workspace, catalog)))];
}
