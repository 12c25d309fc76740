import type { Catalog } from "../catalog/catalog.ts";
import { SEARCH_FIELDS } from "../catalog/layout.ts";
import type { Selection } from "../catalog/select.ts";
import { plainQuery } from "../search/query.ts";
import { Ranking } from "../search/rank.ts";
import { type MatchedWords, matchedWords } from "../search/snippet.ts";
import { grammarAmong, isEveryday } from "../text/everyday-words.ts";
import { allParts, isUnspaced } from "../text/words.ts";

/** How one of a message's best matches was judged. */
export interface Judgement {
  row: number;
  /** The estimated chance, from 0 to 1, that it bears on the message. */
  confidence: number;
  words: string[];
  /** How close it is in meaning, if a model was asked. */
  similarity?: number;
  /** Why it is not delivered, if it is not. */
  doubt?: string;
}

/** A logistic model, fitted on labelled messages over stores of 5 to 10,000 entries. docs/recall.md explains it. */
const MODEL = { base: 3.6, evidence: 10.9, wordsMatched: 3.4, entryLength: -2.5, unknownNames: -2.4 };
/** A second one adds meaning. Where every entry is close to a message, being close says little. */
const WITH_MEANING = { base: -2.7, keywords: 0.68, similarity: 9.4, usualSimilarity: -5.3 };
const IMAGINED_SIMILARITY = { entries: 2, each: 0.15 };
const LEAST_CONFIDENCE = 0.5;
/** Once the best match is clear, those close behind it need less. */
const RUNNER_UP = { confidence: 0.15, scoreShare: 0.7 };
const CANDIDATES = 5;
const WEIGHT = { everyday: 0.3, characterPair: 0.6, rarest: 1.1, mostUnknownNames: 1.5 };
/** A store counts as this many entries larger, so that a word in one of five entries is not taken for a common one. */
const IMAGINED_ENTRIES = 50;
const NAME = /(?<=[\w,] )[A-Z]\w+|\b[A-Za-z]\w{0,30}[a-z][A-Z_]\w+/g;

/** Judges the best matches of a passage, best first. A high rank alone says nothing: something always ranks first. */
export function judgeMatches(
  catalog: Catalog,
  entries: Selection,
  passage: string,
  closeness?: Float32Array,
): { judgements: Judgement[]; matched: MatchedWords } {
  // An unknown word in a prompt is far more often a new subject than a typo.
  const ranking = new Ranking(catalog, entries, plainQuery(passage), { repairTypos: false, closeness });
  const names = new Set((passage.match(NAME) ?? []).flatMap(allParts));
  const grammar = grammarAmong(ranking.terms.words.map(({ token }) => token));
  const terms = [...ranking.scored]
    .filter(([term]) => ranking.terms.words.includes(term) && !grammar.has(term.token))
    .map(([{ token }, scores]) => ({ token, ...scores, weight: weightOf(token, scores.rows.length, entries.size) }));
  const asked = sum(terms.map(({ weight }) => weight));
  const unknown = terms.filter(({ token, rows }) => rows.length === 0 && names.has(token));
  const unknownNames = Math.min(WEIGHT.mostUnknownNames, sum(unknown.map(({ weight }) => weight)));

  const judgements = ranking.best(CANDIDATES).map((row): Judgement => {
    const found = terms
      .map((term) => ({ ...term, score: term.scores[term.rows.indexOf(row)] ?? 0 }))
      .filter(({ score }) => score > 0);
    const evidence = sum(found.map(({ weight, score, ceiling }) => (weight * score) / ceiling)) / Math.sqrt(asked + 1);
    const logOdds =
      MODEL.base +
      MODEL.evidence * evidence +
      // A long entry holds a few of any message's words by chance.
      MODEL.wordsMatched * Math.log(found.length + 0.5) +
      MODEL.entryLength * Math.log(Math.max(20, lengthOf(catalog, row)) + 15) +
      MODEL.unknownNames * unknownNames;
    const confidence = 1 / (1 + Math.exp(-(closeness ? withMeaning(logOdds, closeness, row, entries.size) : logOdds)));
    return { row, confidence, words: found.map(({ token }) => token), similarity: closeness?.[row] };
  });

  const [best] = judgements;
  const missing = unknown.length > 0 ? `, and no entry mentions ${unknown.map(({ token }) => token).join(", ")}` : "";
  for (const judgement of judgements) {
    const isClose =
      (ranking.scores[judgement.row] as number) >= RUNNER_UP.scoreShare * (ranking.scores[best?.row ?? 0] as number);
    const least = judgement !== best && !best?.doubt ? RUNNER_UP.confidence : LEAST_CONFIDENCE;
    if (judgement.confidence < least) judgement.doubt = `it shares too little with the message${missing}`;
    else if (!isClose) judgement.doubt = "another entry matches far better";
  }
  return { judgements, matched: matchedWords(ranking) };
}

function withMeaning(keywordOdds: number, closeness: Float32Array, row: number, entries: number): number {
  const similarity = closeness[row] as number;
  const others = closeness.reduce((total, each) => total + each, -similarity);
  const imagined = IMAGINED_SIMILARITY;
  const usual = (others + imagined.entries * imagined.each) / (entries - 1 + imagined.entries);
  return (
    WITH_MEANING.base +
    WITH_MEANING.keywords * keywordOdds +
    WITH_MEANING.similarity * similarity +
    WITH_MEANING.usualSimilarity * usual
  );
}

/** About 1 for a word that few entries have, on the same scale in a store of any size. */
function weightOf(word: string, entriesWithWord: number, entries: number): number {
  const rarity = Math.min(WEIGHT.rarest, Math.log((entries + IMAGINED_ENTRIES) / (entriesWithWord + 0.5)) / 5);
  return rarity * (isEveryday(word) ? WEIGHT.everyday : isUnspaced(word) ? WEIGHT.characterPair : 1);
}

function lengthOf(catalog: Catalog, row: number): number {
  return sum([...catalog.column("lengths").subarray(row * SEARCH_FIELDS.length, (row + 1) * SEARCH_FIELDS.length)]);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
