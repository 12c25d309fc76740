import { type Marks, withMarks } from "../anchors/entries.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Selection } from "../catalog/select.ts";
import type { MatchedWords } from "../search/snippet.ts";
import type { Workspace } from "../store/workspace.ts";
import { hash32 } from "../text/hash.ts";
import { withBodies } from "./bodies.ts";
import type { Delivery } from "./delivery.ts";
import { FRAME_BYTES, frame, withoutFrames } from "./frame.ts";
import { rowsForPaths, triggeredRows } from "./recall-cues.ts";
import { type Judgement, judgeMatches } from "./recall-relevance.ts";

/** What is happening. Paths are from the project root. */
export interface Occasion {
  message: string;
  paths: string[];
  /** The output of a failed command. Only triggers are looked for in it: logs share words with everything. */
  failure: string;
  /** The keys of entries that this agent already has. */
  delivered: string[];
  /** With search by meaning: how close each row is to each passage of the message. */
  closeness?: Map<string, Float32Array>;
}

export interface Recalled extends Delivery {
  nearMisses: Judgement[];
  marks: Marks;
}

const BUDGET = { entries: 3, bytes: 1500 - FRAME_BYTES, keptForEach: 270 };
/** People put their request before or after a long paste, so only that much of each end is judged. */
const PASSAGE_CHARACTERS = 600;

/** The few entries that clearly bear on the occasion, framed; or no text at all. */
export async function recallFrom(
  workspace: Workspace,
  catalog: Catalog,
  entries: Selection,
  { message, paths, failure, delivered, closeness }: Occasion,
): Promise<Recalled> {
  const typed = withoutFrames(message);
  const judged = passagesOf(message).map((passage) => judgeMatches(catalog, entries, passage, closeness?.get(passage)));
  const judgements = judged.flatMap((each) => each.judgements);
  const cued = [
    ...triggeredRows(catalog, entries, typed),
    ...triggeredRows(catalog, entries, failure),
    ...rowsForPaths(catalog, entries, paths),
  ];
  const qualified = [...new Set([...cued, ...judgements.filter(({ doubt }) => !doubt).map(({ row }) => row)])];

  const seen = new Set(delivered);
  const due = seen.size > 0 ? qualified.filter((row) => !seen.has(deliveryKey(catalog, row))) : qualified;
  const matched: MatchedWords = judged.flatMap((each) => each.matched);
  const { text, rows, omitted, marks } = await withMarks(workspace, catalog, (marks) =>
    withBodies(catalog, due, due.length, { ...BUDGET, marks }, matched),
  );
  const nearMisses = judgements
    .filter(({ row }, at) => !rows.includes(row) && judgements.findIndex((other) => other.row === row) === at)
    .map((judgement) => {
      const why = due.includes(judgement.row)
        ? "there is no room for it"
        : qualified.includes(judgement.row)
          ? "it was delivered before"
          : judgement.doubt;
      return { ...judgement, doubt: why };
    });
  return { text: rows.length > 0 ? frame(text) : "", rows, omitted, nearMisses, marks };
}

/** Stands for an entry's present text, so that a changed entry is delivered again. */
export function deliveryKey(catalog: Catalog, row: number): string {
  const { scope, id, title } = catalog.summary(row);
  return `${scope}/${id}/${hash32(catalog.body(row), hash32(title)).toString(36)}`;
}

/** The parts of a message that are judged. */
export function passagesOf(message: string): string[] {
  const text = withoutFrames(message).trim();
  if (text.length <= 2 * PASSAGE_CHARACTERS) return text ? [text] : [];
  const [head, tail] = [text.slice(0, PASSAGE_CHARACTERS), text.slice(-PASSAGE_CHARACTERS)];
  const opening = head.split(/\n\s*\n|\n```|:\n/)[0] ?? "";
  const closing = tail.split(/\n\s*\n|```\n/).at(-1) ?? "";
  // With no blank line around the paste, the request is its first or last line.
  return [
    ...new Set([
      opening === head ? head.split("\n")[0] : opening,
      closing === tail ? tail.split("\n").at(-1) : closing,
    ]),
  ].flatMap((each) => each ?? []);
}
