import { basename } from "node:path";
import { type Anchor, type Judgement, keyOf, outcomeOf } from "../../anchors/anchor.ts";
import { anchorsByRow, judgeRows } from "../../anchors/entries.ts";
import { openSegments } from "../../catalog/cache-folder.ts";
import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import type { Answer } from "../../context/events.ts";
import { unlessFailing } from "../../errors.ts";
import { projectPath } from "../../store/project-path.ts";
import { requireProject, type Store, storeOf } from "../../store/stores.ts";
import { workOf } from "./conversation-work.ts";
import { deliveryScope, MADE_STALE, type Turn } from "./turn.ts";

/** The conversation's list of how each anchor stood when the agent last touched its file. */
const SIGHTED = "anchors-sighted";
type Sighting = [path: string, key: string, outcome: string];

/** Notes how anchors stand when their files are touched, and tells an agent once of each that its edit made stale. */
export async function handle(turn: Turn<"after-tool">): Promise<Answer> {
  const { workspace, conversation, event } = turn;
  const inProject = (paths: string[]): string[] => paths.flatMap((path) => projectPath(workspace, path) || []);
  const sightings = conversation.list(SIGHTED).map((text): Sighting => JSON.parse(text));
  // What a command wrote is not known, so it is suspected of changing the files that it names.
  const named = sightings.flatMap(([path]) => (event.tool.shell?.command.includes(basename(path)) ? path : []));
  const written = new Set([...inProject(event.tool.writes.map(({ path }) => path)), ...named]);
  const touched = new Set([...written, ...inProject(event.tool.reads)]);
  const store = storeOf(workspace, "project");
  if (touched.size === 0 || !mayBeAnchored(store, touched)) return {};

  const before = new Map(sightings.map(([, key, outcome]) => [key, outcome]));
  const work = workOf(turn);
  const told = new Set(work.list(MADE_STALE));
  const { judged, caused, text } = await readCatalog(workspace, [store], async (catalog) => {
    const byRow = await judgeRows(workspace, catalog, anchorsIn(catalog, touched));
    const judged = [...byRow].flatMap(([row, own]) => own.map((judgement) => ({ row, ...judgement })));
    const suspects = judged
      .map((each) => ({ ...each, note: `${catalog.summary(each.row).id} ${keyOf(each.anchor)}` }))
      .filter(({ anchor, verdict, note }) => verdict.state !== "fresh" && written.has(anchor.path) && !told.has(note));
    const caused = await causedByEdit(turn, suspects, before);
    const text = caused.length > 0 ? (await import("../../context/stale-notice.ts")).staleNotice(catalog, caused) : "";
    return { judged, caused, text };
  });
  const news = judged.filter(({ anchor, verdict }) => before.get(keyOf(anchor)) !== outcomeOf(verdict));
  conversation.add(
    SIGHTED,
    news.map(({ anchor, verdict }) => JSON.stringify([anchor.path, keyOf(anchor), outcomeOf(verdict)])),
  );
  work.add(
    MADE_STALE,
    caused.map(({ note }) => note),
  );
  // A home that cannot be written must not cost the notice.
  await work.save().catch(() => undefined);
  const scope = text && (await turn.settings()).autoRecall && (await deliveryScope(turn));
  return scope && scope !== "personal" ? { context: text } : {};
}

/** Asks the index that recall has just refreshed, which spares most tool calls a second look at every entry file. */
function mayBeAnchored(store: Store, paths: Set<string>): boolean {
  const segments = unlessFailing(() => openSegments(store)) ?? [];
  try {
    const anchors = segments.flatMap((segment) => segment.facet("anchors"));
    return segments.length === 0 || anchors.some(([, own]) => own.some(({ path }) => paths.has(path)));
  } finally {
    for (const segment of segments) segment.close();
  }
}

function anchorsIn(catalog: Catalog, paths: Set<string>): Map<number, Anchor[]> {
  const rows = [...anchorsByRow(catalog)].map(
    ([row, own]) => [row, own.filter(({ path }) => paths.has(path))] as const,
  );
  return new Map(rows.filter(([row, own]) => own.length > 0 && !catalog.hides(row)));
}

/** Compares with the agent's last sight of each anchor, or else with the last commit. */
async function causedByEdit<Suspect extends Judgement>(
  { workspace }: Turn,
  suspects: Suspect[],
  before: Map<string, string>,
): Promise<Suspect[]> {
  const unseen = suspects.flatMap(({ anchor }) => (before.has(keyOf(anchor)) ? [] : anchor));
  const sinceCommit = unseen.length > 0 ? await staleSinceCommit(requireProject(workspace).root, unseen) : [];
  return suspects.filter(({ anchor, verdict }) =>
    unseen.includes(anchor) ? sinceCommit.includes(anchor) : before.get(keyOf(anchor)) !== outcomeOf(verdict),
  );
}

async function staleSinceCommit(root: string, anchors: Anchor[]): Promise<Anchor[]> {
  const [{ commitOf }, { judgeSince }] = await Promise.all([
    import("../../git/changes.ts"),
    import("../../anchors/since.ts"),
  ]);
  const head = await commitOf(root, "HEAD");
  return head ? (await judgeSince(root, anchors, head)).map(({ anchor }) => anchor) : anchors;
}
