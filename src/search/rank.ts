import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import type { SearchField } from "../catalog/layout.ts";
import { bestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { sequenceHash } from "../catalog/terms.ts";
import { LIMITS } from "../entry/fields.ts";
import { addTo } from "../text/lists.ts";
import { stem } from "../text/stem.ts";
import { Bm25f, type Term, type TermScores } from "./bm25f.ts";
import { intersection, matchingRows } from "./matching.ts";
import { hasNoConditions, type Operand, operandsOf, type Query } from "./query.ts";
import { type QueryTerms, termsOf } from "./query-terms.ts";
import { fieldWithPhrase, proximityScore, type WantedWords } from "./sequence.ts";

export const COMPONENTS = ["bm25", "prefix", "typo", "phrase", "proximity", "meaning", "importance", "pinned"] as const;

export interface Contribution {
  field: SearchField | "entry" | "importance" | "pinned";
  token: string | null;
  score: number;
  component: (typeof COMPONENTS)[number];
  /** For `meaning`: how close the entry is to the query, from 0 to 1. */
  similarity?: number;
}

export interface RankOptions {
  /** Lists pinned entries after the matches of a query with no conditions, even if none of its words is in them. */
  alwaysPinned?: boolean;
  repairTypos?: boolean;
  /** How close in meaning each row is to a query with no conditions. */
  closeness?: Float32Array;
}

const PINNED_BOOST = 0.1;
const BOOST_PER_IMPORTANCE = 0.02;
const PHRASE_BOOST = 1.5;
/** Each reads every entry that has its words. The words of later phrases still match and score. */
const MOST_BOOSTED_PHRASES = 16;
/** Only the leaders are read for proximity. It only adds, so they stay ahead and pages stay consistent. */
const PROXIMITY_LEADERS = 20;
/** Meaning is weighed against the best keyword score, which counts as at least `leastScale` so that a stray word cannot lead. */
const MEANING = { weight: 2, leastScale: 8 };
/** Entries that match by meaning alone. Where no word matches at all, it takes more to break the silence. */
const WORDLESS = { most: 20, closeness: 0.25, closenessAlone: 0.33 };

/** The answer to a query over some rows of a catalog. */
export class Ranking {
  /** The rows that match, in no order. */
  readonly matches: number[];
  /** By row. */
  readonly scores: Float64Array;
  readonly terms: QueryTerms;
  readonly scored: Map<Term, TermScores>;
  private readonly catalog: Catalog;
  private readonly scorer: Bm25f;
  private meaning?: { closeness: Float32Array; weight: number };
  private leaders?: number[];
  private readonly boosts = new Map<number, Contribution[]>();

  constructor(
    catalog: Catalog,
    entries: Selection,
    query: Query,
    { alwaysPinned = false, repairTypos = true, closeness }: RankOptions = {},
  ) {
    this.catalog = catalog;
    this.scorer = new Bm25f(catalog, entries);
    this.terms = termsOf(catalog, query, repairTypos);
    this.scored = new Map(this.terms.all.map((term) => [term, this.scorer.score(term)]));
    this.scores = new Float64Array(catalog.rows);
    const touched = this.addTermScores();
    const isPlain = hasNoConditions(query);
    this.matches = isPlain ? touched : matchingRows(query, this.terms, this.scored);
    const pinned = rowsWhere(catalog.column("pinned"), 1).filter((row) => entries.mask[row]);
    const unmatched = (row: number): boolean => this.scores[row] === 0;
    const wordless = closeness ? this.closestOf(entries.rows().filter(unmatched), closeness) : [];
    const listed = isPlain && alwaysPinned ? pinned.filter((row) => unmatched(row) && !wordless.includes(row)) : [];
    const phrases = operandsOf(query).filter(({ kind, parts }) => kind === "phrase" && parts.length > 1);
    for (const phrase of phrases.slice(0, MOST_BOOSTED_PHRASES)) this.boostPhrase(phrase);
    this.boostStanding(pinned);
    this.boostProximity();
    this.matches.push(...wordless);
    if (closeness) {
      this.leaders = undefined;
      this.addMeaning(closeness);
    }
    for (const row of listed) this.matches.push(row);
  }

  best(count?: number): number[] {
    const isAmongLeaders = this.leaders && count !== undefined && count <= this.leaders.length;
    return bestRows(this.catalog, (isAmongLeaders && this.leaders) || this.matches, this.scores, count);
  }

  /** What makes up the score of each of `rows`. The parts add up to it. */
  explain(rows: number[]): Map<number, Contribution[]> {
    const explanations = new Map(rows.map((row) => [row, [] as Contribution[]]));
    for (const [term, { rows: termRows, scores }] of this.scored) {
      const { token, component } = term;
      termRows.forEach((row, at) => {
        const contributions = explanations.get(row);
        if (!contributions) return;
        for (const [field, share] of this.scorer.shares(term, row)) {
          const score = share * (scores[at] as number);
          const twin = contributions.find(
            (other) => other.field === field && other.token === token && other.component === component,
          );
          if (twin) twin.score += score;
          else contributions.push({ field, token, score, component });
        }
      });
    }
    for (const [row, contributions] of explanations) {
      contributions.push(...(this.boosts.get(row) ?? []));
      const similarity = this.meaning?.closeness[row];
      if (!this.meaning || !similarity) continue;
      const score = this.meaning.weight * similarity;
      contributions.push({ field: "entry", token: null, score, component: "meaning", similarity });
    }
    return explanations;
  }

  private addTermScores(): number[] {
    const total = this.scores;
    const touched: number[] = [];
    for (const { rows, scores } of this.scored.values()) {
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] as number;
        if (total[row] === 0) touched.push(row);
        total[row] = (total[row] as number) + (scores[at] as number);
      }
    }
    return touched;
  }

  private closestOf(rows: number[], closeness: Float32Array): number[] {
    const least = this.matches.length > 0 ? WORDLESS.closeness : WORDLESS.closenessAlone;
    const close = rows.filter((row) => (closeness[row] as number) >= least);
    return bestRows(this.catalog, close, closeness, WORDLESS.most);
  }

  private addMeaning(closeness: Float32Array): void {
    const { matches, scores } = this;
    const scale = matches.reduce((best, row) => Math.max(best, scores[row] as number), MEANING.leastScale);
    this.meaning = { closeness: new Float32Array(closeness.length), weight: MEANING.weight * scale };
    for (const row of matches) {
      this.meaning.closeness[row] = closeness[row] as number;
      scores[row] = (scores[row] as number) + this.meaning.weight * (closeness[row] as number);
    }
  }

  private boostPhrase(operand: Operand): void {
    const parts = (this.terms.ofOperand.get(operand)?.parts ?? []).flatMap((term) => this.scored.get(term) ?? []);
    const score = PHRASE_BOOST * parts.reduce((sum, { worth }) => sum + worth, 0);
    const hashes = operand.parts.map((part) => sequenceHash(stem(part)));
    for (const row of intersection(parts.map(({ rows }) => rows))) {
      const field = fieldWithPhrase(this.catalog.sequence(row), hashes, operand.field);
      if (field) this.boost(row, { field, token: operand.parts.join(" "), score, component: "phrase" });
    }
  }

  private boostStanding(pinned: number[]): void {
    for (let importance = 1; importance <= LIMITS.importance; importance++) {
      for (const row of rowsWhere(this.catalog.column("importance"), importance)) {
        const score = (this.scores[row] as number) * BOOST_PER_IMPORTANCE * importance;
        if (score > 0) this.boost(row, { field: "importance", token: null, score, component: "importance" });
      }
    }
    for (const row of pinned) {
      // Without a match it must rank below every entry that has one, however common the word.
      const score = this.scores[row] === 0 ? Number.EPSILON : PINNED_BOOST;
      this.boost(row, { field: "pinned", token: null, score, component: "pinned" });
    }
  }

  private boostProximity(): void {
    const wanted: WantedWords = new Map();
    const found = this.terms.words.filter((term) => this.scored.get(term)?.rows.length && !term.field);
    for (const [place, term] of found.entries()) {
      const worth = this.scored.get(term)?.worth ?? 0;
      for (const { word } of term.postings) wanted.set(sequenceHash(stem(word)), { place, worth });
    }
    if (found.length < 2) return;
    this.leaders = this.best(PROXIMITY_LEADERS);
    for (const row of this.leaders) {
      const score = proximityScore(this.catalog.sequence(row), wanted);
      if (score > 0) this.boost(row, { field: "entry", token: null, score, component: "proximity" });
    }
  }

  private boost(row: number, contribution: Contribution): void {
    this.scores[row] = (this.scores[row] as number) + contribution.score;
    addTo(this.boosts, row, contribution);
  }
}
