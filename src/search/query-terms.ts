import type { Catalog } from "../catalog/catalog.ts";
import { isInUse, type Postings, postingsOfPrefix, postingsOfStem } from "../catalog/vocabulary.ts";
import { isEveryday } from "../text/everyday-words.ts";
import { stem } from "../text/stem.ts";
import { isStopWord } from "../text/stop-words.ts";
import { isHan } from "../text/words.ts";
import type { Term } from "./bm25f.ts";
import { type Operand, operandsOf, type Query } from "./query.ts";
import { isRepairable, postingsOfRepairs } from "./typos.ts";

/** How much each way of reading a query word counts, against a plain word's 1. */
const WEIGHTS = {
  /** `i18n` in `src/lib/i18n.ts`. */
  part: 0.8,
  /** The whole of `src/lib/i18n.ts`, on top of its parts. */
  whole: 0.7,
  /** `timezone` for `time zone`. */
  joined: 0.5,
  typo: 0.8,
  /** A word that is also a tag names the subject, which a saturated score would hide. */
  subject: 0.5,
  /** `want`, `fix`, `file`: rare in a small store, yet seldom what a question is about. */
  everyday: 0.7,
  stopWord: 0.1,
};
const MOST_PREFIX_WORDS = 64;
const MOST_REPAIRED_WORDS = 12;

interface OperandTerms {
  /** One for each of the operand's parts, except stop words that were left out. */
  parts: Term[];
  extras: Term[];
}

export interface QueryTerms {
  /** Each distinct term once, in the query's order. */
  all: Term[];
  /** Those that stand for a word of the query. */
  words: Term[];
  ofOperand: Map<Operand, OperandTerms>;
}

type Reading = "exact" | "forgiving" | "prefix";

/** Looks a query's words up in the catalog. With `repairTypos`, a word that no entry has is read as a near one. */
export function termsOf(catalog: Catalog, query: Query, repairTypos: boolean): QueryTerms {
  const table = new TermTable(catalog, repairTypos);
  const operands = operandsOf(query);
  const alone = new Set(query.flatMap((alternative) => (alternative.length === 1 ? alternative : [])));
  const isFree = (operand: Operand): boolean => !operand.field && alone.has(operand);

  const ofOperand = new Map(operands.map((operand) => [operand, termsOfOperand(table, operand, isFree(operand))]));
  // Stop words count when they are all there is. So does a lone one such as `having`, which an unknown word must not hide.
  const stopWords = operands.flatMap(({ parts }) => parts).filter(isStopWord);
  const found = table.all();
  const nothingKnown =
    found.length === 0 || (stopWords.length === 1 && found.every(({ postings }) => postings.length === 0));
  for (const operand of operands) {
    const onlyStopWords = operand.kind === "phrase" && ofOperand.get(operand)?.parts.length === 0;
    if (nothingKnown || onlyStopWords) ofOperand.set(operand, termsOfOperand(table, operand, false));
  }
  const words = [...new Set([...ofOperand.values()].flatMap(({ parts }) => parts))];

  for (const [at, operand] of operands.entries()) {
    const before = operands[at - 1];
    const pair = [before?.parts.at(-1) ?? "", operand.parts[0] ?? ""];
    if (!before || !isFree(before) || !isFree(operand) || pair.some(isStopWord)) continue;
    const joined = table.termFor(pair.join(""), undefined, WEIGHTS.joined, "exact");
    if (joined.postings.length > 0) ofOperand.get(operand)?.extras.push(joined);
  }
  const subjects = words
    .filter(({ field }) => !field)
    .map((term): Term => ({ ...term, field: "tag", weight: term.weight * WEIGHTS.subject }));
  return { all: [...table.all(), ...subjects], words, ofOperand };
}

function termsOfOperand(table: TermTable, operand: Operand, maySkipStopWords: boolean): OperandTerms {
  const { kind, parts, field } = operand;
  const extras = operand.extras.filter((extra) => !isInsideHanWord(extra, parts));
  const isProse = extras.length === 0 && kind !== "prefix";
  const isOpenEnded = (words: string[], at: number): boolean => kind === "prefix" && at === words.length - 1;
  return {
    parts: parts.flatMap((part, at) => {
      const isStop = isProse && isStopWord(part);
      if (isStop && maySkipStopWords) return [];
      const reading = isOpenEnded(parts, at) ? "prefix" : field || isStop ? "exact" : "forgiving";
      return table.termFor(part, field, isProse ? proseWeight(part) : WEIGHTS.part, reading);
    }),
    extras: extras.map((extra, at) =>
      table.termFor(extra, field, WEIGHTS.whole, isOpenEnded(extras, at) ? "prefix" : "exact"),
    ),
  };
}

/** The distinct terms of one query. */
class TermTable {
  private readonly terms = new Map<string, Term>();
  private readonly byStem = new Map<string, Postings[]>();
  private readonly catalog: Catalog;
  private repairsLeft: number;

  constructor(catalog: Catalog, repairTypos: boolean) {
    this.catalog = catalog;
    this.repairsLeft = repairTypos ? MOST_REPAIRED_WORDS : 0;
  }

  all(): Term[] {
    return [...this.terms.values()];
  }

  /** A word that comes twice is one term, with the greater of its weights. */
  termFor(token: string, field: Term["field"], weight: number, reading: Reading): Term {
    const key = `${field}:${reading === "prefix" ? `${token}*` : stem(token)}`;
    const term = this.terms.get(key) ?? { token, field, weight: 0, ...this.lookUp(token, reading) };
    if (term.component !== "typo") term.weight = Math.max(term.weight, weight);
    else term.weight ||= weight * WEIGHTS.typo;
    this.terms.set(key, term);
    return term;
  }

  private lookUp(token: string, reading: Reading): Pick<Term, "component" | "postings"> {
    const { catalog } = this;
    if (reading === "prefix")
      return { component: "prefix", postings: postingsOfPrefix(catalog, token, MOST_PREFIX_WORDS) };
    const root = stem(token);
    const postings = this.byStem.get(root) ?? postingsOfStem(catalog, root).filter((each) => isInUse(catalog, each));
    this.byStem.set(root, postings);
    const isTypo = reading === "forgiving" && postings.length === 0 && isRepairable(token) && this.repairsLeft-- > 0;
    return isTypo
      ? { component: "typo", postings: postingsOfRepairs(catalog, token) }
      : { component: "bm25", postings };
  }
}

function proseWeight(word: string): number {
  return isStopWord(word) ? WEIGHTS.stopWord : isEveryday(word) ? WEIGHTS.everyday : 1;
}

/** One character of a longer Han word says little, while one that stands among kana is a word of its own. */
function isInsideHanWord(extra: string, parts: string[]): boolean {
  return extra.length === 1 && isHan(extra) && parts.some((part) => part.includes(extra) && [...part].every(isHan));
}
