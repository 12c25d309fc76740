import { slugOf } from "../../entry/file-name.ts";
import { runGit } from "../../git/run.ts";
import { Resolver } from "../../links/resolver.ts";
import { addTo } from "../../text/lists.ts";
import { fileKey, idInName, linkName, nameKey, retarget } from "../../text/wikilinks.ts";
import type { Fix, Step } from "../step.ts";
import type { Survey } from "../survey.ts";

const RELATED_COSINE = 0.5;
const ORPHAN_COSINE = 0.35;

export const links: Step = {
  fixes: pointAtFiles,
  judgement: {
    ask: "Would a reader of one want the other? If so, link them.",
    actions: ["link"],
    find: ({ pairs, links: { graph } }) =>
      pairs.flatMap(({ rows, cosine, closestFor, conflict, isDuplicate }) => {
        if (conflict || isDuplicate || closestFor.length === 0 || graph.hasEdge(...rows)) return [];
        const hasOrphan = closestFor.some((row) => graph.degree(row) === 0);
        if (cosine < (hasOrphan ? ORPHAN_COSINE : RELATED_COSINE)) return [];
        return {
          rows,
          message: hasOrphan ? "the closest match of an entry that has no links" : "they are on one subject",
        };
      }),
  },
};

/** A link by file name is the one kind that both outlasts a retitle and works in Obsidian. */
async function pointAtFiles(survey: Survey): Promise<Fix[]> {
  const { catalog, rows } = survey;
  const resolver = new Resolver(catalog);
  const written = new Map(catalog.facet("wikilinks"));
  let formerNames: Map<string, string[]> | undefined;
  const fixes: Fix[] = [];
  for (const row of rows) {
    const files = new Map<string, string>();
    for (const target of written.get(row) ?? []) {
      let found = resolver.resolve(row, target);
      if (found.length === 0) {
        formerNames ??= await idsBySlug(survey);
        found = [...new Set(formerNames.get(slugOf(target))?.flatMap((id) => resolver.resolve(row, id)))];
      }
      const [to, rival] = found;
      if (to === undefined || rival !== undefined || catalog.hides(to)) continue;
      const file = linkName(catalog.name(to));
      if (nameKey(file) !== fileKey(target) && !/[[\]|#^`\n]/.test(file)) files.set(target, file);
    }
    if (files.size === 0) continue;
    fixes.push({
      rows: [row],
      message: `${[...files.keys()].map((target) => `[[${target}]]`).join(", ")} will name the file, so that it keeps working`,
      apply: (draft) => draft.patch(row, { body: retarget(draft.entry(row).body, files) }),
    });
  }
  return fixes;
}

/** A former title lives on in the file's name: the present one after a hand edit, or one in git's history. */
async function idsBySlug({ catalog, rows, store }: Survey): Promise<Map<string, string[]>> {
  const log = [
    "log",
    "--no-show-signature",
    "--format=",
    "--name-only",
    "--no-renames",
    "--diff-filter=A",
    "-z",
    "--",
    ".",
  ];
  const history = store.scope === "project" ? (await runGit(store.entries, log)).stdout.split("\0") : [];
  const ids = new Map<string, string[]>();
  for (const name of [...rows.map((row) => catalog.name(row)), ...history]) {
    const id = idInName(name);
    if (id) addTo(ids, fileKey(name).slice(id.length + 1), id);
  }
  return ids;
}
