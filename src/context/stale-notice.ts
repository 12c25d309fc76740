import type { Judgement } from "../anchors/anchor.ts";
import { describeJudgement, waysToSettle } from "../anchors/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { Describer } from "./delivery.ts";
import { frame, inert } from "./frame.ts";

const MOST_LINES = 5;

/** Tells an agent which anchors its edits made stale, and how to settle their entries. */
export function staleNotice(catalog: Catalog, stale: (Judgement & { row: number })[]): string {
  const describer = new Describer(catalog);
  const lines = stale
    .slice(0, MOST_LINES)
    .map((each) => `- ${describer.label(each.row)}: ${inert(describeJudgement(each))}\n`);
  const rest =
    stale.length > MOST_LINES ? `${stale.length - MOST_LINES} more not shown. List them: engram review\n` : "";
  const [only, ...others] = new Set(stale.map(({ row }) => describer.shortId(row)));
  const ways = waysToSettle(only && others.length === 0 ? inert(only) : "<id>");
  return `engram: your edit changed code that recorded notes rest on.\n${frame(lines.join("") + rest)}When the code is final, settle each note. ${ways} With tools, engram_edit with its anchors given again verifies it.\n`;
}
