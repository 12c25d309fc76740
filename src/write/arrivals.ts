import { basename } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { stateOf, successorsOf } from "../catalog/lifecycle.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Entry, Patch } from "../entry/schema.ts";
import { isFromProjectFile, readPart, writePart } from "../entry/source-record.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import { privateFolder } from "../store/private-folder.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Plan } from "./write.ts";

/** The row of each id in a catalog of one store. */
export function rowsById(catalog: Catalog): Map<string, number> {
  const ids = catalog.ids();
  return new Map(rowsWhere(catalog.live, 1).map((row) => [ids[row] as string, row]));
}

export function projectMark(workspace: Workspace): string {
  return basename(privateFolder(workspace)).slice(0, 8);
}

/**
 * What it takes for proposals to enter a memory store together: a patch for each, so that its links and lineage
 * stay within that store, and the marks on the entries that they replace. `target` is that store's catalog.
 */
export function planArrivals(
  workspace: Workspace,
  store: Store,
  target: Catalog,
  proposals: Entry[],
): Required<Plan> & { patches: Patch[] } {
  const held = rowsById(target);
  const arriving = new Map(proposals.map((entry) => [entry.id, entry]));
  const mark = store.scope === "personal" ? projectMark(workspace) : undefined;
  const retired = new Set<number>();
  const warnings: string[] = [];

  const predecessorOf = ({ id, title, supersedes }: Entry): string | undefined => {
    if (supersedes === undefined) return undefined;
    if (arriving.has(supersedes)) return isInCycle(arriving, id) ? undefined : supersedes;
    const row = held.get(supersedes);
    if (row === undefined) {
      warnings.push(`"${title}" replaces nothing, since ${supersedes} is not in ${store.scope} memory.`);
      return undefined;
    }
    const { guard, status } = target.summary(row);
    if (guard && stateOf(target, row) === "active") {
      const command = `engram edit ${id} --supersedes ${supersedes} --scope ${store.scope}`;
      warnings.push(`${supersedes} holds a guard rule, so it stays active. To replace it, run: ${command}`);
      return undefined;
    }
    if (successorsOf(target, row).length > 0 || retired.has(row))
      warnings.push(`${supersedes} now has two successors. Supersede or archive one of them.`);
    if (status !== "superseded") retired.add(row);
    return supersedes;
  };

  const patches = proposals.map((entry): Patch => {
    const related = entry.related?.filter((id) => held.has(id) || arriving.has(id));
    const part = mark && isFromProjectFile(entry) && entry.sourcePart;
    return {
      scope: store.scope,
      proposedFor: null,
      supersedes: predecessorOf(entry) ?? null,
      related: related?.length ? related : null,
      ...(part && { sourcePart: writePart({ ...readPart(part), project: mark }) }),
    };
  });
  const changes = [...retired].map((row) => {
    const before = requireEntryFile(store, target.name(row));
    const text = patchEntry(before.text, { status: "superseded" });
    return { action: "supersede" as const, addsNoText: true, store, before, text };
  });
  return { patches, changes, warnings };
}

function isInCycle(entries: Map<string, Entry>, start: string): boolean {
  const seen = new Set<string>();
  for (let id = entries.get(start)?.supersedes; id !== undefined && !seen.has(id); id = entries.get(id)?.supersedes)
    seen.add(id);
  return seen.has(start);
}
