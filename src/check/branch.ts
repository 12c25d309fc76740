import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { LIMITS } from "../entry/fields.ts";
import { EngramError, unlessMissing } from "../errors.ts";
import { readBlobs } from "../git/blobs.ts";
import { changesBetween, commitOf } from "../git/changes.ts";
import { runGit } from "../git/run.ts";
import { requireProject, type Store, storeAt } from "../store/stores.ts";
import { ENGRAM_FOLDER, type Workspace } from "../store/workspace.ts";
import { anchorFaults } from "./anchor-rules.ts";
import { checkStore, faultsAcrossFiles } from "./check-store.ts";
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
const ENTRIES = "engrams/";
const FETCH = "Fetch the full history: git fetch --unshallow, or fetch-depth: 0 in actions/checkout.";

/** The commit at which HEAD left `ref`. */
export async function baseOf({ repository, cwd }: Workspace, ref: string): Promise<string> {
  if (!repository)
    throw new EngramError("refused", `--since needs git, and ${cwd} is not in a repository.`, "Leave it out.");
  const { root } = repository;
  const commit = await commitOf(root, ref);
  if (!commit) throw new EngramError("not_found", `Git has no commit "${ref}" in ${root}.`, `Check the name. ${FETCH}`);
  const base = (await runGit(root, ["merge-base", commit, "HEAD"])).stdout.trim();
  if (!base) throw new EngramError("not_found", `${ref} and HEAD share no history in this clone.`, FETCH);
  return base;
}

async function branchSince(workspace: Workspace, base: string): Promise<Branch> {
  const { paths } = await changesBetween(requireProject(workspace).root, base);
  const folder = `${ENGRAM_FOLDER}/${ENTRIES}`;
  const entries = [...paths].flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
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
  const stale = await anchorFaults(workspace, catalog, branch);
  const suspects = new Set([
    ...[...branch.entries].map((name) => join(store.entries, name)),
    ...[...stale, ...(await faultsAcrossFiles(catalog))].map(({ row }) => catalog.path(row)),
  ]);
  const report = await checkStore(catalog, store, branch.changesConfig ? undefined : suspects, stale);
  // One secret can replace another with no change in the message.
  const isOwn = ({ code, severity, file }: Diagnostic): boolean =>
    code.startsWith("anchor_") ||
    (code === "secret_detected" && severity === "error" && branch.entries.has(nameIn(store, file)));
  const doubtful = report.diagnostics.filter((each) => !isOwn(each));
  if (doubtful.length === 0) return report;

  // Only the files that those diagnostics can rest on are needed of the old store.
  const flagged = doubtful.flatMap(({ code, file }) => (code === "config_invalid" ? [] : nameIn(store, file)));
  const names = new Set([...branch.entries, ...flagged, ...lineageFiles(catalog)]);
  const known = await keysAtBase(workspace, store, branch, [...names]);
  const isNew = (each: Diagnostic): boolean => {
    const left = known.get(keyOf(store, each)) ?? 0;
    known.set(keyOf(store, each), left - 1);
    return left <= 0;
  };
  return { ...report, diagnostics: report.diagnostics.filter((each) => isOwn(each) || isNew(each)) };
}

function lineageFiles(catalog: Catalog): string[] {
  const links = catalog.facet("supersedes");
  const targets = new Set(links.map(([, id]) => id));
  const targetRows = catalog.ids().flatMap((id, row) => (catalog.live[row] && targets.has(id) ? row : []));
  return [...links.map(([row]) => row), ...targetRows].map((row) => catalog.name(row));
}

/** Checks the named files as they were, in a temporary store, and counts the diagnostics by key. */
async function keysAtBase(workspace: Workspace, store: Store, branch: Branch, names: string[]) {
  const old = storeAt(mkdtempSync(join(tmpdir(), "engram-base-")), "project");
  const place = (path: string): string => {
    mkdirSync(dirname(join(old.folder, path)), { recursive: true });
    return join(old.folder, path);
  };
  try {
    const inStore = (edited: boolean): string[] => [
      ...names.filter((name) => branch.entries.has(name) === edited).map((name) => ENTRIES + name),
      ...(branch.changesConfig === edited ? [CONFIG] : []),
    ];
    for (const path of inStore(false)) unlessMissing(() => cpSync(join(store.folder, path), place(path)));
    // Git can be made to list a path that climbs out of its folder.
    const edited = inStore(true).filter((path) => !/\n|(^|[/\\])\.\.([/\\]|$)/.test(path));
    const objects = edited.map((path) => `${branch.base}:./${ENGRAM_FOLDER}/${path}`);
    const blobs = await readBlobs(requireProject(workspace).root, objects, LIMITS.entryBytes);
    for (const [at, path] of edited.entries()) {
      const blob = blobs[at];
      if (blob instanceof Uint8Array) writeFileSync(place(path), blob);
    }
    const counts = new Map<string, number>();
    for (const each of (await readCatalog(workspace, [old], (catalog) => checkStore(catalog, old))).diagnostics)
      counts.set(keyOf(old, each), (counts.get(keyOf(old, each)) ?? 0) + 1);
    return counts;
  } finally {
    rmSync(old.folder, { recursive: true, force: true });
  }
}

/** The same for a diagnostic whose file was renamed, or whose line has shifted. */
function keyOf(store: Store, { code, severity, id, file, message }: Diagnostic): string {
  return [code, severity, id ?? nameIn(store, file), message.replace(/(line|column) \d+/g, "")].join("\n");
}

function nameIn(store: Store, file: string): string {
  return relative(store.entries, file).replaceAll(sep, "/");
}
