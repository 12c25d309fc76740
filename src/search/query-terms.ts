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

export interface OperandTerms {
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

/** Looks a query's words up in the catalog. With `repairTypos`, a word that no entry has is read as a near one. */
export function termsOf(catalog: Catalog, query: Query, repairTypos: boolean): QueryTerms {
  const terms = new Map<string, Term>();
  const byStem = new Map<string, Postings[]>();
  let repairsLeft = repairTypos ? MOST_REPAIRED_WORDS : 0;

  const lookUp = (root: string): Postings[] => {
    if (!byStem.has(root))
      byStem.set(
        root,
        postingsOfStem(catalog, root).filter((each) => isInUse(catalog, each)),
      );
    return byStem.get(root) ?? [];
  };
  const termFor = (
    token: string,
    { field }: Operand,
    weight: number,
    reading: "exact" | "forgiving" | "prefix",
  ): Term => {
    const key = `${field}:${reading === "prefix" ? `${token}*` : stem(token)}`;
    const known = terms.get(key);
    if (known)
      return Object.assign(known, {
        weight: known.component === "typo" ? known.weight : Math.max(known.weight, weight),
      });
    let term: Term =
      reading === "prefix"
        ? { token, field, weight, component: "prefix", postings: postingsOfPrefix(catalog, token, MOST_PREFIX_WORDS) }
        : { token, field, weight, component: "bm25", postings: lookUp(stem(token)) };
    if (reading === "forgiving" && term.postings.length === 0 && isRepairable(token) && repairsLeft-- > 0) {
      term = { ...term, weight: weight * WEIGHTS.typo, component: "typo", postings: postingsOfRepairs(catalog, token) };
    }
    terms.set(key, term);
    return term;
  };

  const operands = operandsOf(query);
  const alone = new Set(query.flatMap((alternative) => (alternative.length === 1 ? alternative : [])));
  const resolve = (operand: Operand, withStopWords: boolean): OperandTerms => {
    const { kind, parts, field } = operand;
    const extras = operand.extras.filter((extra) => !isInsideHanWord(extra, parts));
    const isProse = extras.length === 0 && kind !== "prefix";
    const skipsStopWords = isProse && !withStopWords && !field && alone.has(operand);
    const readingAt = (isLast: boolean, otherwise: "exact" | "forgiving") =>
      kind === "prefix" && isLast ? "prefix" : otherwise;
    return {
      parts: parts.flatMap((part, at) => {
        const isStop = isProse && isStopWord(part);
        if (isStop && skipsStopWords) return [];
        const weight = isProse ? proseWeight(part) : WEIGHTS.part;
        return termFor(
          part,
          operand,
          weight,
          readingAt(at === parts.length - 1, field || isStop ? "exact" : "forgiving"),
        );
      }),
      extras: extras.map((extra, at) =>
        termFor(extra, operand, WEIGHTS.whole, readingAt(at === extras.length - 1, "exact")),
      ),
    };
  };

  const ofOperand = new Map(operands.map((operand) => [operand, resolve(operand, false)]));
  // Stop words count when they are all there is. So does a lone one such as `having`, which an unknown word must not hide.
  const stopWords = operands.flatMap(({ parts }) => parts).filter(isStopWord);
  const nothingKnown =
    terms.size === 0 || (stopWords.length === 1 && [...terms.values()].every(({ postings }) => postings.length === 0));
  for (const operand of operands) {
    const onlyStopWords = operand.kind === "phrase" && ofOperand.get(operand)?.parts.length === 0;
    if (nothingKnown || onlyStopWords) ofOperand.set(operand, resolve(operand, true));
  }
  const words = [...new Set([...ofOperand.values()].flatMap(({ parts }) => parts))];

  for (const [at, operand] of operands.entries()) {
    const before = operands[at - 1];
    const pair = [before?.parts.at(-1) ?? "", operand.parts[0] ?? ""];
    if (!before || before.field || operand.field || !alone.has(operand) || !alone.has(before) || pair.some(isStopWord))
      continue;
    const joined = termFor(pair.join(""), operand, WEIGHTS.joined, "exact");
    if (joined.postings.length > 0) ofOperand.get(operand)?.extras.push(joined);
  }
  const subjects = words
    .filter(({ field }) => !field)
    .map((term): Term => ({ ...term, field: "tag", weight: term.weight * WEIGHTS.subject }));
  return { all: [...terms.values(), ...subjects], words, ofOperand };
}

function proseWeight(word: string): number {
  return isStopWord(word) ? WEIGHTS.stopWord : isEveryday(word) ? WEIGHTS.everyday : 1;
}

/** One character of a longer Han word says little, while one that stands among kana is a word of its own. */
function isInsideHanWord(extra: string, parts: string[]): boolean {
  return extra.length === 1 && isHan(extra) && parts.some((part) => part.includes(extra) && [...part].every(isHan));
}
