import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { LIMITS } from "../entry/fields.ts";
import { EngramError } from "../errors.ts";
import { readBlobs } from "../git/blobs.ts";
import { changesBetween } from "../git/changes.ts";
import { mergeBase, namedCommit } from "../git/history.ts";
import { committedFiles, ENTRIES_PATH } from "../store/git-files.ts";
import { pathWithin } from "../store/project-path.ts";
import type { ScanPolicy } from "../store/settings.ts";
import { requireProject, type Store } from "../store/stores.ts";
import { ENGRAM_FOLDER, type Workspace } from "../store/workspace.ts";
import { addTo } from "../text/lists.ts";
import { anchorFaults } from "./anchor-rules.ts";
import { checkConfig, checkStore, faultsAcrossFiles } from "./check-store.ts";
import type { Diagnostic } from "./diagnostic.ts";

/** What the work tree has done to the project's store since it left another ref. */
export interface Branch {
  /** The merge base. */
  base: string;
  /** The names of the entry files that were added, edited or deleted. */
  entries: Set<string>;
  changesConfig: boolean;
}

const CONFIG = "config.json";

/** The commit at which HEAD left `ref`. */
export async function baseOf({ repository, cwd }: Workspace, ref: string): Promise<string> {
  if (!repository)
    throw new EngramError("refused", `--since needs git, and ${cwd} is not in a repository.`, "Leave it out.");
  const { root } = repository;
  return mergeBase(
    root,
    await namedCommit(root, ref),
    "HEAD",
    `${ref} and HEAD`,
    "Name the branch that this one left.",
  );
}

async function branchSince(workspace: Workspace, base: string): Promise<Branch> {
  const { paths } = await changesBetween(requireProject(workspace).root, base);
  const entries = [...paths].flatMap((path) => (path.startsWith(ENTRIES_PATH) ? path.slice(ENTRIES_PATH.length) : []));
  return { base, entries: new Set(entries), changesConfig: paths.has(`${ENGRAM_FOLDER}/${CONFIG}`) };
}

/** As `checkStore`, less the diagnostics that the store already had at the branch's base. */
export async function checkBranch(
  workspace: Workspace,
  catalog: Catalog,
  store: Store,
  base: string,
): ReturnType<typeof checkStore> {
  const branch = await branchSince(workspace, base);
  const stale = await anchorFaults(workspace, catalog, { branch });
  const suspects = new Set([
    ...[...branch.entries].map((name) => join(store.entries, name)),
    ...[...stale, ...(await faultsAcrossFiles(catalog))].map(({ row }) => catalog.path(row)),
  ]);
  const report = await checkStore(catalog, store, branch.changesConfig ? undefined : suspects, { more: stale });
  const isOwn = ({ code, severity, file }: Diagnostic): boolean =>
    code.startsWith("anchor_") ||
    (code === "config_invalid" && branch.changesConfig) ||
    // One secret can replace another with no change in the message.
    (code === "secret_detected" && severity === "error" && branch.entries.has(nameIn(store, file)));
  const doubtful = report.diagnostics.filter((each) => !isOwn(each));
  const caused = new Set(await causedBy(branch, workspace, store, doubtful));
  return { ...report, diagnostics: report.diagnostics.filter((each) => isOwn(each) || caused.has(each)) };
}

/** Those of `diagnostics` that the store did not have at the base. */
async function causedBy(branch: Branch, workspace: Workspace, store: Store, diagnostics: Diagnostic[]) {
  if (diagnostics.length === 0 || (branch.entries.size === 0 && !branch.changesConfig)) return [];
  const { root } = requireProject(workspace);
  const gitFiles = await committedFiles(root, branch.base);
  // A file that git ignores is on no branch.
  const { names = [], others = [] } = gitFiles?.listing ?? {};
  const inGit = new Set([...names, ...others, ...branch.entries]);
  const candidates = diagnostics.filter(({ file }) => inGit.has(nameIn(store, file)));
  if (!gitFiles) return candidates;

  const old = { ...store, gitFiles };
  const edited = [...branch.entries].map((name) => join(store.entries, name));
  const only = new Set([...edited, ...candidates.map(({ file }) => file)]);
  const policy = branch.changesConfig ? await policyAt(root, branch.base, store) : undefined;
  const before = await readCatalog(workspace, [old], (catalog) => checkStore(catalog, old, only, { policy }));
  const known = new Map<string, Diagnostic[]>();
  for (const each of before.diagnostics) addTo(known, keyOf(store, each), each);
  // Each old diagnostic excuses one like it.
  return candidates.filter((each) => !known.get(keyOf(store, each))?.pop());
}

/** The scan policy as a commit had it. Settings are read only from a folder. */
async function policyAt(root: string, commit: string, store: Store): Promise<ScanPolicy> {
  const [blob] = await readBlobs(root, [`${commit}:./${ENGRAM_FOLDER}/${CONFIG}`], LIMITS.entryBytes);
  const folder = mkdtempSync(join(tmpdir(), "engram-base-"));
  try {
    if (blob instanceof Uint8Array) writeFileSync(join(folder, CONFIG), blob);
    return checkConfig({ ...store, folder }).policy;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same for a diagnostic whose file was renamed, or whose line has shifted. */
function keyOf(store: Store, { code, severity, id, file, message }: Diagnostic): string {
  return [code, severity, id ?? nameIn(store, file), message.replace(/(line|column) \d+/g, "")].join("\n");
}

function nameIn(store: Store, file: string): string {
  return pathWithin(store.entries, file) ?? "";
}
