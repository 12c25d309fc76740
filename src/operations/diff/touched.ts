import { formatSpec } from "../../anchors/anchor.ts";
import { anchorsByRow, judgementsByRow } from "../../anchors/entries.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { stateOf } from "../../catalog/lifecycle.ts";
import type { Range } from "../../git/history.ts";
import { ENGRAM_FOLDER } from "../../store/workspace.ts";
import { matchesGlob } from "../../text/glob.ts";
import { addTo } from "../../text/lists.ts";

export const REASONS = ["anchor_changed", "anchor_missing", "anchor_moved", "applies_to"] as const;

export interface Reason {
  code: (typeof REASONS)[number];
  /** The anchor or the glob. */
  target: string;
}

/** The active entries that are about the code which a range changed. */
export async function touchedEntries(
  catalog: Catalog,
  root: string,
  { from, to }: Range,
  paths: Set<string>,
): Promise<{ row: number; reasons: Reason[] }[]> {
  const found = new Map<number, Reason[]>();

  const anchored = anchorsByRow(catalog);
  const anchors = [...anchored.values()].flat().filter(({ path }) => paths.has(path));
  if (from && anchors.length > 0) {
    const { judgeSince } = await import("../../anchors/since.ts");
    for (const [row, judgements] of judgementsByRow(anchored, await judgeSince(root, anchors, from, to))) {
      for (const { anchor, verdict } of judgements) {
        if (verdict.state !== "fresh")
          addTo(found, row, { code: `anchor_${verdict.state}`, target: formatSpec(anchor) });
      }
    }
  }

  const code = [...paths].filter((path) => !path.startsWith(`${ENGRAM_FOLDER}/`));
  const applying = catalog.facet("appliesTo").filter(([row]) => stateOf(catalog, row) === "active");
  const globs = [...new Set(applying.flatMap(([, each]) => each))];
  const matched = new Set(globs.filter((glob) => code.some((path) => matchesGlob(glob, path))));
  for (const [row, each] of applying) {
    for (const target of each) if (matched.has(target)) addTo(found, row, { code: "applies_to", target });
  }
  return [...found].map(([row, reasons]) => ({ row, reasons }));
}
