import { LIMITS, type MemoryScope } from "../../entry/fields.ts";
import { newId } from "../../entry/id.ts";
import { definedIn } from "../../entry/present.ts";
import type { Entry } from "../../entry/schema.ts";
import { writePart } from "../../entry/source-record.ts";
import { describeLocator, type Link } from "../proposal.ts";
import { type Draft, type DraftedSource, identityOf } from "./draft.ts";
import type { Held, Known } from "./known.ts";
import { type Match, matchSource } from "./match.ts";

/** An entry to write. */
export interface Placed {
  source: DraftedSource;
  draft: Draft;
  entry: Entry & { proposedFor: MemoryScope };
  /** The inbox's entry with this id, which it takes the place of. */
  pending?: Held;
  /** It is that entry, as it stands. */
  unchanged?: boolean;
}

export interface Skipped {
  source: string;
  reason: string;
  id?: string;
  title?: string;
}

export interface Asked {
  accept?: boolean;
  scope?: MemoryScope;
}

/** Works out which drafts become entries, and with which ids, lineage and links. */
export function placeDrafts(known: Known, sources: DraftedSource[], asked: Asked) {
  const placed: Placed[] = [];
  const skipped: Skipped[] = [];
  const withdrawn = new Set<Held>();
  /** The id of each piece by source and key, and of a source's first piece by the source alone. */
  const ids = new Map<string, string>();
  const taken = new Set<string>();
  const planned = new Map<string, string>();

  for (const source of sources) {
    const { matches, gone, undone } = matchSource(known, source);
    for (const held of undone) withdrawn.add(held);
    for (const match of matches) {
      const { draft, same, rejected } = match;
      const saying = [source.format === "instructions" || source.identity, draft.contentHash, draft.fields.id].join();
      let id = planned.get(saying) ?? same?.id;
      const skip = (reason: string) => skipped.push({ source: source.name, reason, id, title: draft.fields.title });
      if (planned.has(saying)) skip("it repeats another piece");
      else if (same?.scope === "inbox" && asked.accept && !taken.has(same.id))
        placed.push(waiting(known, source, draft, same, asked));
      else if (same)
        skip(same.scope === "inbox" ? "it is already in the inbox" : `it is already in ${same.scope} memory`);
      else if (rejected) skip("it was rejected before");
      else {
        const made = fresh(known, source, match, asked, taken);
        placed.push(made);
        id = made.entry.id;
      }
      if (!id) continue;
      taken.add(id);
      if (!same) planned.set(saying, id);
      ids.set(`${source.identity}.${draft.key}`, id);
      if (!ids.has(source.identity)) ids.set(source.identity, id);
    }
    for (const { id, row } of gone) {
      const { title } = known.catalog.summary(row);
      skipped.push({ source: source.name, reason: "it is no longer in the source, and its entry stays", id, title });
    }
  }
  link(placed, (source, { source: name, key }) => {
    const identity = name === undefined ? source.identity : identityOf(name);
    const earlier = () => known.from(identity).findLast(({ part }) => key === undefined || part?.key === key)?.id;
    return ids.get(key === undefined ? identity : `${identity}.${key}`) ?? (name === undefined ? undefined : earlier());
  });
  return { placed, skipped, withdrawn: [...withdrawn].filter(({ id }) => !taken.has(id)) };
}

function waiting(known: Known, source: DraftedSource, draft: Draft, pending: Held, { scope }: Asked): Placed {
  const entry = known.catalog.entry(pending.row);
  const proposedFor = scope ?? entry.proposedFor ?? source.home;
  return { source, draft, pending, unchanged: true, entry: { ...entry, proposedFor } };
}

function fresh(
  known: Known,
  source: DraftedSource,
  { draft, earlier }: Match,
  { scope }: Asked,
  taken: Set<string>,
): Placed {
  const { catalog } = known;
  const { fields, locator, key, contentHash } = draft;
  const waits = earlier?.scope === "inbox";
  const pending = waits && !known.isPersonsWork(earlier) && !taken.has(earlier.id) ? earlier : undefined;
  const latest = earlier && !waits ? known.lineage(earlier).at(-1) : undefined;
  const keepsId = fields.id !== undefined && !taken.has(fields.id) && known.withId(fields.id).length === 0;
  const stamp = new Date(catalog.now).toISOString();
  const origin = {
    sourceType: source.type,
    sourceRef: locator ? `${source.name} (${describeLocator(locator)})` : source.name,
    sourceHash: source.hash,
    sourcePart: writePart({ source: source.identity, key, content: contentHash }),
  };
  const entry = {
    created: stamp,
    updated: (!earlier && fields.created) || stamp,
    ...origin,
    ...definedIn(fields),
    ...(!(keepsId && fields.sourcePart) && { sourceHash: origin.sourceHash, sourcePart: origin.sourcePart }),
    id: pending?.id ?? (keepsId ? (fields.id as string) : newId(catalog.now)),
    scope: "inbox" as const,
    proposedFor: scope ?? (latest?.scope === "personal" ? "personal" : source.home),
    supersedes: latest?.id ?? (waits ? catalog.summary(earlier.row).supersedes : undefined) ?? fields.supersedes,
  };
  return { source, draft, entry, pending };
}

/** An entry can supersede only one other, so any further lineage becomes a plain link. */
function link(placed: Placed[], idOf: (source: DraftedSource, link: Link) => string | undefined): void {
  const changed = placed.filter(({ unchanged }) => !unchanged);
  const byId = new Map(changed.map(({ entry }) => [entry.id, entry]));
  for (const { source, draft, entry } of changed) {
    const related = new Set(entry.related);
    for (const each of draft.links) {
      const id = idOf(source, each);
      if (id === undefined || id === entry.id) continue;
      const successor = each.relation === "supersededBy" ? byId.get(id) : undefined;
      // The id that a bulk entry names may have been taken, and its entry given another.
      const isOpen = entry.supersedes === undefined || entry.supersedes === draft.fields.supersedes;
      if (each.relation === "supersedes" && isOpen) entry.supersedes = id;
      else if (successor && (successor.supersedes ?? entry.id) === entry.id) successor.supersedes = entry.id;
      else if (id !== entry.supersedes) related.add(id);
    }
    entry.related = related.size > 0 ? [...related].slice(0, LIMITS.listItems) : undefined;
  }
}
