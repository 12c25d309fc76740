import { readPart } from "../../entry/source-record.ts";
import { allParts } from "../../text/words.ts";
import { contentHashOf, type Draft, type DraftedSource } from "./draft.ts";
import type { Held, Known } from "./known.ts";

const LEAST_SHARED_WORDS = 0.5;
/** Past this many pairs a source was rewritten, not edited. */
const MOST_COMPARISONS = 40_000;

/** How a draft stands to what is already there. With none of the three, it is new. */
export interface Match {
  draft: Draft;
  same?: Held;
  rejected?: boolean;
  /** An earlier version of the same piece. */
  earlier?: Held;
}

/** `gone` are the entries whose pieces the source no longer has, and `undone` the proposals for changes it took back. */
export function matchSource(known: Known, source: DraftedSource): { matches: Match[]; gone: Held[]; undone: Held[] } {
  const { identity, drafts, pooled, format } = source;
  const said = new Set(drafts.map(({ contentHash }) => contentHash));
  // A version that a later one replaced does not count, so that a source can go back to what it once said.
  const current = known.from(identity).filter((held) =>
    known
      .lineage(held)
      .slice(1)
      .every(({ part }) => pooled || part?.source !== identity || said.has(part.content)),
  );
  const byContent = new Map(current.map((held) => [held.part?.content, held]));
  const byPiece = new Map(current.map((held) => [`${held.part?.key}.${held.part?.content}`, held]));
  // Teams copy their rules from one host's file to another's.
  const isCopied = format === "instructions";

  const matches = drafts.map((draft): Match => {
    const { key, contentHash, fields } = draft;
    const same = byPiece.get(`${key}.${contentHash}`) ?? (fields.id ? undefined : byContent.get(contentHash));
    const twin = same ?? (isCopied ? known.saying(contentHash) : undefined);
    if (twin) return { draft, same: twin };
    const given = fields.sourcePart ? readPart(fields.sourcePart) : undefined;
    const rejected =
      known.wasRejected(contentHash, isCopied ? undefined : identity) ||
      (given && known.wasRejected(given.content, given.source));
    return { draft, rejected, ...matchById(known, draft) };
  });
  if (pooled) return { matches, gone: [], undone: [] };

  const outdated = current.filter(({ part }) => !said.has(part?.content ?? ""));
  // A proposal that still waits comes last, and so wins over the entry that it would replace.
  const byKey = new Map(outdated.toSorted((a, b) => waits(a) - waits(b)).map((held) => [held.part?.key, held]));
  const open = matches.filter(({ same }) => !same);
  for (const match of open) match.earlier = byKey.get(match.draft.key) ?? match.earlier;
  const undone = matches.flatMap(({ same, draft }) => {
    const held = same && byKey.get(draft.key);
    return held?.scope === "inbox" && !known.isPersonsWork(held) ? held : [];
  });
  for (const { draft } of matches) byKey.delete(draft.key);
  const loose = new Set(byKey.values());
  if (format === "entries") return { matches, gone: [], undone };
  matchByWords(
    known,
    open.filter(({ earlier }) => !earlier),
    loose,
  );
  return { matches, gone: [...loose], undone };
}

const waits = ({ scope }: Held): number => Number(scope === "inbox");

/** An exported entry that is already here. Short ids such as 0001 recur in unrelated stores, so the date must agree. */
function matchById(known: Known, { fields, contentHash }: Draft): Omit<Match, "draft"> {
  for (const held of known.withId(fields.id)) {
    const entry = known.catalog.entry(held.row);
    if (contentHashOf(entry) === contentHash) return { same: held };
    if (entry.created !== fields.created) continue;
    const isStale = entry.updated > (fields.updated ?? entry.updated) || entry.status === "superseded";
    return isStale ? { same: held } : { earlier: held };
  }
  return {};
}

/** Finds the pieces whose heading or opening words were edited, and takes them out of `loose`. */
function matchByWords({ catalog }: Known, open: Match[], loose: Set<Held>): void {
  if (loose.size === 0 || open.length === 0 || open.length * loose.size > MOST_COMPARISONS) return;
  const earlier = [...loose].map((held) => ({ held, words: new Set(allParts(catalog.body(held.row))) }));
  for (const match of open) {
    const words = new Set(allParts(match.draft.fields.body));
    let best = LEAST_SHARED_WORDS;
    for (const { held, words: theirs } of earlier) {
      const shared = [...words].filter((word) => theirs.has(word)).length;
      const share = shared / (words.size + theirs.size - shared);
      if (loose.has(held) && share >= best) [best, match.earlier] = [share, held];
    }
    if (match.earlier) loose.delete(match.earlier);
  }
}
