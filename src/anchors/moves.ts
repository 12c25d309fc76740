import { posix } from "node:path";
import { type Changes, changesBetween, lastCommitWith } from "../git/changes.ts";
import type { Anchor, Verdict } from "./anchor.ts";
import { anchorAt, excerptsOf } from "./excerpts.ts";
import { languageOf } from "./languages/table.ts";
import { nearest } from "./nearest.ts";
import { readCommitted, type Snapshot } from "./snapshot.ts";
import { lastName } from "./syntax/definitions.ts";

export interface Lost {
  anchor: Anchor;
  fileIsGone: boolean;
}

interface Search extends Lost {
  /** The kind of file that could hold the code. */
  kind: string;
  /** What has changed since the code was last known to be in its place. A shallow clone may not know. */
  changes: Changes | undefined;
  /** Files that hold the code unchanged, with their text. */
  homes: Map<string, string>;
  verdict?: Verdict;
}

/** Where lost code is sought: in every file, only as widely as history requires, or among some changes. */
export type Reach = "everywhere" | "history" | Changes;

/** Looks for lost code in git's rename of its file, then in files that changed, then in every file. */
export async function followMoves(snapshot: Snapshot, lost: Lost[], reach: Reach): Promise<Map<Anchor, Verdict>> {
  const changesFor = changeFinder(snapshot);
  const searches: Search[] = [];
  for (const item of lost)
    searches.push({
      ...item,
      kind: kindOf(item.anchor),
      changes: typeof reach === "string" ? await changesFor(item) : reach,
      homes: new Map(),
    });

  const renamed = ({ anchor, changes }: Search): string | undefined => changes?.renames.get(anchor.path);
  await scan(
    snapshot,
    searches,
    searches.flatMap((search) => renamed(search) ?? []),
    (search, path) => renamed(search) === path,
  );
  const changed = [...new Set(searches.map(({ changes }) => changes))].flatMap((changes) => [
    ...(changes?.paths ?? []),
  ]);
  await scan(snapshot, searches, changed, ({ changes }, path) => changes?.paths.has(path) === true);
  // History shows when a file went, but not when a symbol left a file that is still there.
  const goesFurther = ({ changes, fileIsGone }: Search): boolean =>
    !changes || reach === "everywhere" || (reach === "history" && !fileIsGone);
  if (searches.some((search) => !search.verdict && goesFurther(search))) {
    // A quote or a blank file proves little, so a chance twin in a file that history shows to be untouched is no move.
    await scan(
      snapshot,
      searches,
      await snapshot.list(),
      (search, _path, text) =>
        goesFurther(search) && (!search.changes || (search.anchor.quote === undefined && text?.trim() !== "")),
    );
  }
  return new Map(searches.flatMap(({ anchor, verdict }) => (verdict ? [[anchor, verdict]] : [])));
}

function changeFinder({ root, commit }: Snapshot): (lost: Lost) => Promise<Changes | undefined> {
  const tip = commit ?? "HEAD";
  const bases = new Map<string, string | undefined>();
  const changes = new Map<string, Changes>();
  return async ({ anchor: { path }, fileIsGone }) => {
    // Files often go together, and asking git about each would be slow.
    const known = fileIsGone && [...changes.values()].find(({ paths }) => paths.has(path));
    if (known) return known;
    if (!bases.has(path)) bases.set(path, fileIsGone ? await lastCommitWith(root, tip, path) : tip);
    const base = bases.get(path);
    if (base === undefined) return undefined;
    if (!changes.has(base)) changes.set(base, await changesBetween(root, base, commit));
    return changes.get(base);
  };
}

/** Reads each of `paths` once for all searches that are still open, and settles those that find their code. */
async function scan(
  snapshot: Snapshot,
  searches: Search[],
  paths: string[],
  allows: (search: Search, path: string, text?: string) => boolean,
): Promise<void> {
  const open = searches.filter(({ verdict }) => !verdict);
  const seekers = (path: string, text?: string): Search[] => {
    const kinds = Object.values(kindsOf(path));
    return open.filter((search) => allows(search, path, text) && couldHold(search, path, kinds, text));
  };
  for await (const [path, contents] of snapshot.read([...new Set(paths)].filter((path) => seekers(path).length > 0))) {
    if ("problem" in contents) continue;
    const here = seekers(path, contents.text);
    const found = await excerptsOf(
      path,
      contents.text,
      here.map(({ anchor }) => anchor),
    );
    for (const search of here) {
      const { anchor, changes } = search;
      const excerpts = found.get(anchor) ?? [];
      if (excerpts.some(({ hash }) => hash === anchor.hash)) search.homes.set(path, contents.text);
      else if (excerpts[0] && changes?.renames.get(anchor.path) === path) {
        search.verdict = { state: "changed", current: { ...anchorAt(anchor, excerpts[0]), path } };
      }
    }
  }
  for (const search of open) {
    const { anchor, homes } = search;
    const sure = homes.size > 1 ? homeOfNeighbours(search, searches) : [...homes.keys()][0];
    const isGuess = sure === undefined && homes.size > 1 && anchor.quote === undefined;
    const [path, twin] = isGuess ? await likeliestHomes(snapshot, search, open) : [sure];
    if (path) search.verdict = { state: "moved", current: { ...anchor, path }, ...(twin && { twin }) };
  }
}

/** The one copy whose file alone holds other code of the old file. A quote proves too little to be such a witness. */
function homeOfNeighbours({ anchor, homes }: Search, searches: Search[]): string | undefined {
  const witnesses = searches.filter(
    (other) => other.anchor.path === anchor.path && other.anchor.quote === undefined && other.homes.size === 1,
  );
  const shown = [...homes.keys()].filter((path) => witnesses.some((witness) => witness.homes.has(path)));
  return shown.length === 1 ? shown[0] : undefined;
}

/** Files with identical copies: first the one most like the old file, then where its other anchors went, then by name. */
async function likeliestHomes(
  { root }: Snapshot,
  { anchor, changes, homes }: Search,
  searches: Search[],
): Promise<string[]> {
  const [old] = changes ? await readCommitted(root, [{ commit: changes.base, path: anchor.path }]) : [];
  const oldLines = new Set(old && "text" in old ? old.text.split("\n") : []);
  const siblings = searches.filter((search) => search.anchor.path === anchor.path);
  const ranked = nearest(anchor.path, [...homes.keys()]).map((path) => {
    const lines = new Set(homes.get(path)?.split("\n"));
    const likeness = [...lines].filter((line) => oldLines.has(line)).length / (lines.size + oldLines.size);
    const named = Number(posix.basename(path) === posix.basename(anchor.path));
    return { path, likeness, named, votes: siblings.filter((sibling) => sibling.homes.has(path)).length };
  });
  return ranked
    .sort((a, b) => b.likeness - a.likeness || b.votes - a.votes || b.named - a.named)
    .map(({ path }) => path);
}

/** A symbol can move within its language and a quote between files with one extension. */
function kindsOf(path: string): { symbol: string | undefined; quote: string; file: string } {
  return { symbol: languageOf(path)?.family, quote: posix.extname(path), file: "any" };
}

function kindOf({ path, symbol, quote }: Anchor): string {
  const kinds = kindsOf(path);
  if (symbol !== undefined) return kinds.symbol ?? "none";
  return quote === undefined ? kinds.file : kinds.quote;
}

function couldHold(
  { anchor, changes, kind }: Search,
  path: string,
  kinds: (string | undefined)[],
  text?: string,
): boolean {
  if (path === anchor.path || !(kinds.includes(kind) || changes?.renames.get(anchor.path) === path)) return false;
  return anchor.symbol === undefined || text?.includes(lastName(anchor.symbol)) !== false;
}
