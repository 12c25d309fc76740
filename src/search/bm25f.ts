import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { fieldBits, SEARCH_FIELDS, type SearchField } from "../catalog/layout.ts";
import type { Selection } from "../catalog/select.ts";
import type { Postings } from "../catalog/vocabulary.ts";

/** How much a word counts in each field, and how far that shrinks as the field grows past its average length. */
const FIELD_WEIGHTS: Record<SearchField, { weight: number; lengthEffect: number }> = {
  title: { weight: 3, lengthEffect: 0.75 },
  tag: { weight: 5, lengthEffect: 0.5 },
  alias: { weight: 4, lengthEffect: 0.5 },
  type: { weight: 2, lengthEffect: 0 },
  body: { weight: 1, lengthEffect: 0.75 },
};
const SATURATION = 1.4;
/** What `running` counts for a query that says `runs`. */
const OTHER_FORM = 0.7;
/** Entries dwell on their subjects and use other words once, so a word that is dwelt on weighs more. */
const DWELLING = { usualShare: 0.3, priorEntries: 5, effect: 0.2 };

const WIDTH = SEARCH_FIELDS.length;
const ONCE_IN_BODY = 1 << SEARCH_FIELDS[4].shift;

/** One thing to look for, with the stored words that count as it. */
export interface Term {
  /** The word as the query has it, folded. */
  token: string;
  component: "bm25" | "prefix" | "typo";
  field?: SearchField;
  weight: number;
  postings: Postings[];
}

export interface TermScores {
  /** What one mention in a body of average length scores. */
  worth: number;
  /** What endless mentions would score. */
  ceiling: number;
  rows: number[];
  scores: number[];
}

/** What the postings of one term add up to. */
interface Tally {
  rows: number[];
  mentions: number;
  inPassing: number;
  bits: number;
}

/**
 * BM25F: a term's weighted counts in all fields are added up before they saturate, so a word in both title
 * and body does not count as two separate matches.
 */
export class Bm25f {
  private readonly lengths: ArrayLike<number>;
  private readonly fields: { shift: number; most: number; weight: number; fixed: number; perWord: number }[];
  private readonly counts: Float64Array;
  private readonly visible: Uint8Array;
  private readonly entries: number;
  /** All the packed counts met in a list of postings, or-ed together. */
  private readonly seenBits = new Map<Postings[], number>();

  /** Only `entries` are scored, and only they decide how rare a term is. */
  constructor(catalog: Catalog, entries: Selection) {
    this.visible = entries.mask;
    this.entries = entries.size;
    this.lengths = catalog.column("lengths");
    this.counts = new Float64Array(catalog.rows);
    const averages = averageLengths(catalog);
    this.fields = SEARCH_FIELDS.map(({ name, shift, most }, field) => {
      const { weight, lengthEffect } = FIELD_WEIGHTS[name];
      return {
        shift,
        most,
        weight,
        fixed: 1 - lengthEffect,
        perWord: lengthEffect / Math.max(1, averages[field] ?? 1),
      };
    });
  }

  score(term: Term): TermScores {
    const { counts } = this;
    const wanted = fieldBits(term.field);
    const tally: Tally = { rows: [], mentions: 0, inPassing: 0, bits: 0 };
    // Most words are in no tag, and looking for them there again would double the work.
    const lists = (this.seenBits.get(term.postings) ?? -1) & wanted ? term.postings : [];
    for (const postings of lists) this.addCounts(postings, wanted, likenessOf(term, postings.word), tally);
    if (!term.field) this.seenBits.set(term.postings, tally.bits);
    const { rows, mentions, inPassing } = tally;
    const idf = this.idf(rows.length);
    const { usualShare, priorEntries, effect } = DWELLING;
    const dwelling = (mentions - inPassing + priorEntries * usualShare) / (mentions + priorEntries);
    const worth = term.weight * idf * (dwelling / usualShare) ** effect;
    const ceiling = worth * (SATURATION + 1);
    const scores = rows.map((row) => {
      const count = counts[row] as number;
      counts[row] = 0;
      return (ceiling * count) / (count + SATURATION);
    });
    return { worth, ceiling, rows, scores };
  }

  idf(entriesWithTerm: number): number {
    return Math.log(1 + (this.entries - entriesWithTerm + 0.5) / (entriesWithTerm + 0.5));
  }

  /** Each field's share in a term's weighted count in one row. */
  shares(term: Term, row: number): [SearchField, number][] {
    const found = term.postings.map((postings) => ({
      ...postings,
      packed: packedCounts(postings, row) & fieldBits(term.field),
    }));
    const counts = SEARCH_FIELDS.map(({ name }): [SearchField, number] => [
      name,
      found.reduce(
        (sum, { word, packed }) => sum + likenessOf(term, word) * this.weightedCount(row, packed & fieldBits(name)),
        0,
      ),
    ]);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    return counts.filter(([, count]) => count > 0).map(([name, count]) => [name, count / total]);
  }

  /** The hot loop, kept small: a process cannot exit while V8 is still compiling it. */
  private addCounts({ first, pairs }: Postings, wanted: number, likeness: number, tally: Tally): void {
    const { counts, visible } = this;
    for (let at = 0; at < pairs.length; at += 2) {
      const row = first + (pairs[at] as number);
      const packed = (pairs[at + 1] as number) & wanted;
      if (packed === 0 || visible[row] === 0) continue;
      if (counts[row] === 0) tally.rows.push(row);
      if (packed === ONCE_IN_BODY) tally.inPassing++;
      tally.mentions++;
      tally.bits |= packed;
      counts[row] = (counts[row] as number) + likeness * this.weightedCount(row, packed);
    }
  }

  private weightedCount(row: number, packed: number): number {
    let sum = 0;
    // From the body down, since most postings have nothing else.
    for (let field = WIDTH - 1, rest = packed; rest !== 0; field--) {
      const { shift, weight, fixed, perWord } = this.fields[field] as (typeof this.fields)[number];
      const count = rest >>> shift;
      rest -= count << shift;
      sum += (weight * count) / (fixed + perWord * (this.lengths[row * WIDTH + field] as number));
    }
    return sum;
  }
}

/** The fields in which a row holds a term. */
export function fieldsWith(term: Term, row: number): SearchField[] {
  const packed = term.postings.reduce((bits, postings) => bits | packedCounts(postings, row), 0);
  return SEARCH_FIELDS.filter(({ shift, most }) => (packed >>> shift) & most).map(({ name }) => name);
}

function likenessOf({ component, token }: Term, word: string): number {
  return component !== "bm25" || word === token ? 1 : OTHER_FORM;
}

function packedCounts({ first, pairs }: Postings, row: number): number {
  for (let [low, high] = [0, pairs.length / 2]; low < high; ) {
    const middle = (low + high) >> 1;
    const found = first + (pairs[2 * middle] as number);
    if (found === row) return pairs[2 * middle + 1] as number;
    if (found < row) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** From the segments' totals less their outdated rows, which spares a pass over every row. */
function averageLengths(catalog: Catalog): number[] {
  const { live, parts } = catalog;
  const lengths = catalog.column("lengths");
  const outdated = rowsWhere(live, 0);
  const files = parts.reduce((sum, { liveCount }) => sum + liveCount, 0);
  return SEARCH_FIELDS.map((_, field) => {
    let total = parts.reduce((sum, { segment }) => sum + (segment.contents.totalLengths[field] ?? 0), 0);
    for (const row of outdated) total -= lengths[row * WIDTH + field] as number;
    return total / Math.max(1, files);
  });
}
