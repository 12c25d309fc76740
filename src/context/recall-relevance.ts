import type { Catalog } from "../catalog/catalog.ts";
import { SEARCH_FIELDS } from "../catalog/layout.ts";
import type { Selection } from "../catalog/select.ts";
import { plainQuery } from "../search/query.ts";
import { Ranking } from "../search/rank.ts";
import { type MatchedWords, matchedWords } from "../search/snippet.ts";
import { sum } from "../text/lists.ts";
import { coverageOf, IMAGINED_ENTRIES, matchOf, sentencesOf, weighWords } from "./recall-words.ts";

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
const MODEL = {
  base: 4.49,
  coverage: 7.17,
  wordsMatched: 4.11,
  inHeading: 0.39,
  tagged: 0.73,
  missingNames: -1.02,
  entryLength: -1.61,
  storeSize: -0.76,
};
/** A second one adds meaning. Where every entry is close to a message, being close says little. */
const WITH_MEANING = { base: -2.7, keywords: 0.68, similarity: 9.4, usualSimilarity: -5.3 };
const IMAGINED_SIMILARITY = { entries: 2, each: 0.15 };
const LEAST_CONFIDENCE = 0.5;
/** Once the best match is clear, those close behind it need less. */
const RUNNER_UP = { confidence: 0.15, scoreShare: 0.7 };
const CANDIDATES = 5;
const MOST_MISSING_NAMES = 1.5;

/** Judges the best matches of a passage, best first. A high rank alone says nothing: something always ranks first. */
export function judgeMatches(
  catalog: Catalog,
  entries: Selection,
  passage: string,
  closeness?: Float32Array,
): { judgements: Judgement[]; matched: MatchedWords } {
  // An unknown word in a prompt is far more often a new subject than a typo.
  const ranking = new Ranking(catalog, entries, plainQuery(passage), { repairTypos: false, closeness });
  const words = weighWords(ranking, passage, entries.size);
  const sentences = sentencesOf(passage, words);
  const judgements: Judgement[] = [];
  for (const row of ranking.best(CANDIDATES)) {
    const found = new Map(words.flatMap((word) => matchOf(word, row)));
    const missing = words.filter((word) => word.isName && !found.has(word));
    const matches = [...found.values()];
    const logOdds =
      MODEL.base +
      MODEL.coverage * Math.max(...sentences.map((sentence) => coverageOf(sentence, found))) +
      MODEL.wordsMatched * Math.log(found.size + 0.5) +
      MODEL.inHeading * Math.log(sum(matches.map(({ inHeading }) => inHeading)) + 0.3) +
      MODEL.tagged * Number(matches.some(({ isTag }) => isTag)) +
      MODEL.missingNames * Math.min(MOST_MISSING_NAMES, sum(missing.map(({ weight }) => weight))) +
      // A long entry holds a few of any message's words by chance, and so does some entry of a large store.
      MODEL.entryLength * Math.log(Math.max(20, lengthOf(catalog, row)) + 15) +
      MODEL.storeSize * Math.log(entries.size + IMAGINED_ENTRIES);
    const confidence = 1 / (1 + Math.exp(-(closeness ? withMeaning(logOdds, closeness, row, entries.size) : logOdds)));
    const [leader] = judgements;
    const isLikely = confidence >= (leader && !leader.doubt ? RUNNER_UP.confidence : LEAST_CONFIDENCE);
    const isClose =
      (ranking.scores[row] as number) >= RUNNER_UP.scoreShare * (ranking.scores[leader?.row ?? row] as number);
    const doubt = doubtOf(
      isLikely,
      isClose,
      missing.map(({ term }) => term.token),
    );
    judgements.push({
      row,
      confidence,
      doubt,
      words: [...found.keys()].map(({ term }) => term.token),
      similarity: closeness?.[row],
    });
  }
  return { judgements, matched: matchedWords(ranking) };
}

function doubtOf(isLikely: boolean, isClose: boolean, missingNames: string[]): string | undefined {
  if (isLikely) return isClose ? undefined : "another entry matches far better";
  const lacks = missingNames.length > 0 ? `, and does not mention ${missingNames.join(", ")}` : "";
  return `it shares too little with the message${lacks}`;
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

function lengthOf(catalog: Catalog, row: number): number {
  return sum([...catalog.column("lengths").subarray(row * SEARCH_FIELDS.length, (row + 1) * SEARCH_FIELDS.length)]);
}
