import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import { SCOPES, type Scope } from "../../entry/fields.ts";
import { patchEntry } from "../../entry/patch.ts";
import { patched } from "../../entry/present.ts";
import type { Entry, Patch } from "../../entry/schema.ts";
import { serializeEntry } from "../../entry/serialize.ts";
import { requireEntryFile } from "../../store/entry-file.ts";
import { readRejections } from "../../store/rejections.ts";
import { storeOf, storesToRead } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { planArrivals, projectMark } from "../../write/arrivals.ts";
import type { Change } from "../../write/change.ts";
import { writeFiles } from "../../write/write.ts";
import type { DraftedSource } from "./draft.ts";
import { Known } from "./known.ts";
import { type Asked, type Placed, placeDrafts, type Skipped } from "./place.ts";

export interface Added {
  source: string;
  id: string;
  scope: Scope;
  title: string;
  type: Entry["type"];
  supersedes?: string;
}

export interface Intake {
  added: Added[];
  skipped: Skipped[];
  warnings: string[];
}

/** Writes what is new in the sources to the inbox, or with `accept` to memory, as one batch. */
export async function takeIn(
  workspace: Workspace,
  sources: DraftedSource[],
  asked: Asked & { dryRun?: boolean },
): Promise<Intake> {
  const inbox = storeOf(workspace, "inbox");
  const memory = storesToRead(workspace, asked.scope ?? "all");
  const plan = () =>
    readCatalog(workspace, [inbox, ...memory], (catalog) => planIntake(workspace, catalog, sources, asked));
  if (asked.dryRun || sources.every(({ drafts }) => drafts.length === 0)) return plan();
  const written = await writeFiles(workspace, asked.accept ? [inbox, ...memory] : [inbox], plan);
  return { ...written.plan, warnings: written.warnings };
}

function planIntake(workspace: Workspace, catalog: Catalog, sources: DraftedSource[], asked: Asked) {
  const inbox = storeOf(workspace, "inbox");
  const known = new Known(catalog, projectMark(workspace), readRejections(inbox));
  const { placed, skipped, withdrawn } = placeDrafts(known, sources, asked);
  const changes: Change[] = [];
  const removals = withdrawn.map(
    ({ row }): Change => ({ action: "remove", store: inbox, before: requireEntryFile(inbox, catalog.name(row)) }),
  );
  const warnings: string[] = [];
  const written = new Map<Placed, Entry>();
  const fileOf = ({ pending }: Placed) => pending && requireEntryFile(inbox, catalog.name(pending.row));

  const landing = placed.filter((each) => {
    const doubt = doubtAbout(known, each);
    if (doubt) warnings.push(`"${each.entry.title}" from ${each.source.name} waits in the inbox: ${doubt}.`);
    if (asked.accept && !doubt) return true;
    const { entry, source, unchanged } = each;
    if (unchanged)
      skipped.push({ source: source.name, reason: "it is already in the inbox", id: entry.id, title: entry.title });
    else {
      const text = serializeEntry(entry);
      changes.push({ action: "ingest", store: inbox, before: fileOf(each), rename: true, text, screened: true });
      written.set(each, entry);
    }
    return false;
  });

  for (const scope of SCOPES) {
    const arriving = landing.filter(({ entry }) => entry.proposedFor === scope);
    if (arriving.length === 0) continue;
    const store = storeOf(workspace, scope);
    const entries = arriving.map(({ entry }) => entry);
    const arrivals = planArrivals(workspace, store, catalog.only(scope), entries);
    for (const [at, each] of arriving.entries()) {
      const patch = arrivals.patches[at] as Patch;
      const entry = patched(each.entry, patch);
      const before = fileOf(each);
      // A proposal that has waited may have been edited, so it keeps its text and meets the scan.
      const waited = each.unchanged ? before : undefined;
      const text = waited ? patchEntry(waited.text, patch) : serializeEntry(entry);
      changes.push({ action: "ingest", store, text, screened: !waited });
      if (before) removals.push({ action: "accept", store: inbox, before });
      written.set(each, entry);
    }
    for (const change of arrivals.changes) changes.push(change);
    for (const warning of arrivals.warnings) warnings.push(warning);
  }

  const added = placed.flatMap((each): Added[] => {
    const entry = written.get(each);
    if (!entry) return [];
    const { id, scope, title, type, supersedes } = entry;
    return [{ source: each.source.name, id, scope, title, type, supersedes }];
  });
  return { changes: [...changes, ...removals], added, skipped, warnings };
}

/** Why a person has to look at it first, even with `accept`. */
function doubtAbout(known: Known, { draft, entry }: Placed): string | undefined {
  if (draft.hazards.length > 0) return `the scan flags it (${draft.hazards.join(", ")})`;
  const replaced = known.withId(entry.supersedes).filter(({ scope }) => scope !== "inbox");
  const [first] = replaced;
  if (!first) return undefined;
  if (first.scope === "project" && replaced.every(({ scope }) => scope !== entry.proposedFor))
    return `it replaces the project's ${first.id}, which takes --scope project`;
  const isAsked = entry.supersedes === draft.fields.supersedes;
  return !isAsked && known.isPersonsWork(first) ? `it would replace ${first.id}, which a person has edited` : undefined;
}
