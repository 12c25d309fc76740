import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { fileNameOf } from "../entry/file-name.ts";
import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { flushStaged, removeFile, renameFile, type StagedFile, stageFile, syncFolder } from "../store/atomic-file.ts";
import { readStoreFile } from "../store/entry-file.ts";
import { withStoreLocks } from "../store/lock.ts";
import { preparePrivateFolder } from "../store/private-folder.ts";
import { encodeFile } from "../store/read-file.ts";
import { isMemory, type Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Change } from "./change.ts";
import { refuseLiftingGuards } from "./guarding.ts";
import { recordWrites } from "./receipts.ts";
import { applyScanPolicy, redacted } from "./screening.ts";
import { validate } from "./validate.ts";

const MOST_FLUSHED_IN_TURN = 4;

export type StoredEntry = Entry & { path: string };

export interface Plan {
  changes: Change[];
  warnings?: string[];
}

export interface Written<Planned extends Plan> {
  plan: Planned;
  /** The entry that each change left, in order and with its secrets masked; undefined for a deletion. */
  entries: (StoredEntry | undefined)[];
  warnings: string[];
}

interface Step {
  change: Change;
  /** Where the bytes go, or the file to delete. */
  path: string;
  after?: { text: string; bytes: Uint8Array; entry: StoredEntry; warnings: string[] };
}

/**
 * The one write path. `plan` sees the stores as they are under the lock and only returns changes;
 * all of them are checked and staged before the first file is touched.
 */
export function writeChanges<Planned extends Plan>(
  workspace: Workspace,
  stores: Store[],
  plan: (catalog: Catalog) => Promise<Planned> | Planned,
): Promise<Written<Planned>> {
  return writeFiles(workspace, stores, () =>
    readCatalog(workspace, stores, async (catalog) => {
      const made = await plan(catalog);
      if (workspace.agent) refuseLiftingGuards(catalog, made.changes);
      return made;
    }),
  );
}

/** The same for a plan that reads its own files, to spare the catalog or to lock fewer stores than it reads. It must retire no guard. */
export async function writeFiles<Planned extends Plan>(
  workspace: Workspace,
  stores: Store[],
  plan: () => Promise<Planned> | Planned,
): Promise<Written<Planned>> {
  if (!stores.every(({ scope }) => isMemory(scope))) await preparePrivateFolder(workspace);
  return withStoreLocks(stores, async () => {
    const planned = await plan();
    const steps: Step[] = [];
    const claimed = new Set<string>();
    const total = planned.changes.length;
    // A hook's progress callback is its deadline for indexing.
    const report = workspace.agent || total <= MOST_FLUSHED_IN_TURN ? undefined : workspace.onProgress;
    for (const change of planned.changes) {
      report?.(steps.length, total, "Writing");
      steps.push(await prepare(workspace, change, claimed));
    }
    await apply(steps);
    report?.(total, total, "Writing");
    const warnings = [
      ...steps.flatMap(({ after }) => after?.warnings ?? []),
      ...(await redacted(planned.warnings ?? [])),
      ...(await recordWrites(workspace, steps)),
    ];
    return { plan: planned, entries: steps.map(({ after }) => after?.entry), warnings };
  });
}

/** `claimed` holds the names that earlier changes of the batch will take. */
async function prepare(workspace: Workspace, change: Change, claimed: Set<string>): Promise<Step> {
  const { store, before, rename } = change;
  const current = before && join(store.entries, before.name);
  if (change.text === undefined) return { change, path: current as string };
  const asked = validate(change, change.text);
  const { text, warnings } = await applyScanPolicy(workspace, change, change.text, asked);
  const entry = change.screened ? asked : await redacted(text === change.text ? asked : validate(change, text));
  const day = store.scope === "journal" ? entry.created.slice(0, 10) : "";
  const named = join(current ? dirname(current) : join(store.entries, day), fileNameOf(entry.id, entry.title));
  const isFree = !claimed.has(named) && !existsSync(named);
  if (!current && !isFree) throw new EngramError("refused", `${named} already exists.`, "Run `engram check`.");
  const finalPath = !current || (rename && isFree) ? named : current;
  claimed.add(finalPath);
  const after = { text, bytes: encodeFile(text, before), entry: { ...entry, path: finalPath }, warnings };
  return { change, path: current ?? named, after };
}

async function apply(steps: Step[]): Promise<void> {
  const staged = new Map<Step, StagedFile>();
  try {
    for (const step of steps) {
      const { path, after, change } = step;
      // A rewritten file keeps its mode, which may not let it be opened for writing again.
      const flushLater = steps.length > MOST_FLUSHED_IN_TURN && !change.before;
      if (after) staged.set(step, stageFile(path, after.bytes, change.store.cache, flushLater));
    }
    await flushStaged(staged.values());
    for (const step of steps) refuseIfChanged(step);
    for (const [at, step] of steps.entries()) {
      const { path, after } = step;
      staged.get(step)?.commit();
      staged.delete(step);
      // Rewriting in place and then renaming means that a crash leaves one whole file, never two or none.
      if (after && after.entry.path !== path) renameFile(path, after.entry.path);
      if (!after) removeFile(path);
      if (dirname(path) !== dirname(steps[at + 1]?.path ?? "")) syncFolder(dirname(path));
    }
  } finally {
    for (const file of staged.values()) file.discard();
  }
}

/** Editors and git take no lock, so their latest bytes are checked last. */
function refuseIfChanged({ change: { store, before }, path }: Step): void {
  const now = before && readStoreFile(store, before.name);
  if (!before || (now && "text" in now && now.text === before.text)) return;
  throw new EngramError("refused", `${path} was changed by another program just now.`, "Run the command again.");
}
