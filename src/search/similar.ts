import type { Catalog } from "../catalog/catalog.ts";
import { fieldBits } from "../catalog/layout.ts";
import { bestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { postingsOfStem } from "../catalog/vocabulary.ts";
import type { Entry } from "../entry/schema.ts";
import { stem } from "../text/stem.ts";
import { isStopWord } from "../text/stop-words.ts";
import { allParts } from "../text/words.ts";

const COMPARED_CHARACTERS = 4000;
const LOOKED_UP_STEMS = 32;
const CANDIDATES = 4;
const LEAST_OVERLAP = 0.7;
const IN_TITLE = fieldBits("title");

type Text = Pick<Entry, "title" | "body">;

/** The entry among `entries` that says nearly the same: one with the same title, or with mostly the same words. */
export function nearDuplicate(catalog: Catalog, entries: Selection, text: Text): number | undefined {
  const own = stemsOf(text);
  const ownTitle = [...stemsOf({ title: text.title, body: "" })].join(" ");
  const likeness = (row: number): number => {
    const { title, body } = catalog.entry(row);
    const sameTitle = ownTitle !== "" && [...stemsOf({ title, body: "" })].join(" ") === ownTitle;
    return Math.max(overlap(own, stemsOf({ title, body })), sameTitle ? LEAST_OVERLAP : 0);
  };
  const judged = candidates(catalog, entries, own).map((row) => ({ row, likeness: likeness(row) }));
  return judged.filter((each) => each.likeness >= LEAST_OVERLAP).sort((a, b) => b.likeness - a.likeness)[0]?.row;
}

/** The entries that share the most of the stems, above all in their titles. */
function candidates(catalog: Catalog, { mask: visible }: Selection, stems: Set<string>): number[] {
  const shared = new Float64Array(catalog.rows);
  const lastStem = new Uint8Array(catalog.rows);
  const touched: number[] = [];
  [...stems].slice(0, LOOKED_UP_STEMS).forEach((root, number) => {
    for (const { first, pairs } of postingsOfStem(catalog, root)) {
      for (let at = 0; at < pairs.length; at += 2) {
        const row = first + (pairs[at] as number);
        if (visible[row] === 0 || lastStem[row] === number + 1) continue;
        if (lastStem[row] === 0) touched.push(row);
        lastStem[row] = number + 1;
        shared[row] = (shared[row] as number) + ((pairs[at + 1] as number) & IN_TITLE ? 3 : 1);
      }
    }
  });
  return bestRows(catalog, touched, shared, CANDIDATES);
}

function stemsOf({ title, body }: Text): Set<string> {
  const words = new Set(allParts(`${title}\n${body.slice(0, COMPARED_CHARACTERS)}`));
  return new Set([...words].filter((word) => !isStopWord(word)).map(stem));
}

/** Dice's coefficient. */
function overlap(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((each) => b.has(each)).length) / Math.max(1, a.size + b.size);
}
