import { blankCodeBlocks } from "../text/code-spans.ts";
import { flatten } from "../text/markdown.ts";
import { stem } from "../text/stem.ts";
import { isStopWord } from "../text/stop-words.ts";
import { allParts } from "../text/words.ts";

/** A sentence, split into what it is about and what another sentence could say otherwise. */
export interface Claim {
  text: string;
  negated: boolean;
  /** Stems, without numbers or words of negation. */
  words: Set<string>;
  numbers: Set<string>;
  /** The stems of what it turns down. */
  rejected: string[];
  /** Its negations, those in side clauses included. */
  negations: number;
  /** The names that could be a choice, the likeliest first, each with the word that it follows. */
  choices: { words: string[]; after: string }[];
  /** A heading in Title Case, a question, a condition or an example, which asserts little by itself. */
  isAside: boolean;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
const NEGATIONS = setOf(`not no never cannot dont doesnt didnt isnt arent wasnt wont cant shouldnt mustnt neither avoid
  disable disabled disables forbidden forbid prohibited banned disallowed stopped off`);
/** Words that say how firmly, or merely that, a thing holds. */
const FILLERS =
  setOf(`always must should will shall do does allow allowed permitted enable enabled enables ok fine safe use
  uses used using prefer prefers preferred now anymore longer via minimum least most maximum max limit limited only all every each also just`);
const OPPOSITES = new Map(
  `slower:faster slow:fast optional:required insensitive:sensitive unsafe:safe unsupported:supported false:true
  excluded:included excludes:includes manually:automatically asynchronous:synchronous immutable:mutable private:public`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
/** Each unit stands for what it measures, so that 15 minutes can meet 1 hour. */
const UNITS: [measure: string, units: RegExp][] = [
  ["#time", /^(?:ms|secs?|mins?|(?:second|minute|hour|day|week|month|year)s?)$/],
  ["#size", /^(?:[kmgt]i?b|\w*bytes?)$/],
];
const CHOOSING = setOf(
  "use uses using prefer prefers choose chose with via through in on is are to as requires require needs",
);
/** What is turned down, as in "pnpm instead of npm", is no part of the claim. */
const REJECTED = /(?:instead of|rather than|, not(?! only)) [^,;:]{1,40}/gi;
const ASSERTS_NOTHING = /^(?:if|here|let'?s|for (?:instance|example)|see|say|consider|imagine|i)\b|\?$/i;
/** A negation in such a clause is not the sentence's own. */
const SIDE_CLAUSE = /\b(?:if|when|unless|because|since|which|so|but|and|otherwise|where|while|until)\b[^,]*/gi;
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
const SENTENCE_END = /(?<=[.!?;])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+/;
const NUMBER = /^`?[v$~]?(\d[\d.,_]*)-?[a-z%]{0,7}`?$/;
const TOKEN = /`[^`]+`|\d+(?:,\d{3})+|[^\s`,;:()"*[\]]+/g;

export function sentencesOf(markdown: string): string[] {
  const blocks = blankCodeBlocks(markdown).split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)]|#+) )/);
  return blocks.flatMap((block) => flatten(block.replace(IMAGE, "")).split(SENTENCE_END)).filter(Boolean);
}

/** `stemsOf` is `contentStems`, which a caller with many sentences will want remembered. */
export function claimOf(text: string, stemsOf = contentStems): Claim {
  const said = text.replace(REJECTED, " ");
  const tokens = said.match(TOKEN) ?? [];
  const isHeading =
    tokens.length > 2 &&
    tokens.filter((token) => /^[a-z]+$/.test(token)).length < tokens.length / 4 &&
    tokens.filter((token) => /^[A-Z]/.test(token)).length > 2;
  const negations = negationsIn(said);
  const negated = negations > 0 && negationsIn(said.replace(SIDE_CLAUSE, " ")) % 2 === 1;
  const isAside = isHeading || ASSERTS_NOTHING.test(text);
  const rejected = (text.match(REJECTED) ?? []).flatMap((clause) =>
    stemsOf(clause.replace(/^\W*(?:\w+ (?:of|than)|not) /i, "")),
  );
  const claim: Claim = {
    text,
    rejected,
    negated,
    negations,
    words: new Set(),
    numbers: new Set(),
    choices: [],
    isAside,
  };
  const chosen: Claim["choices"] = [];
  let previous = "";
  let nameEnd = -1;
  for (const [place, token] of tokens.entries()) {
    const plain = plainOf(token);
    const number = NUMBER_WORDS.includes(plain) ? String(NUMBER_WORDS.indexOf(plain)) : NUMBER.exec(plain)?.[1];
    if (number !== undefined) claim.numbers.add(number.replace(/[,_]/g, ""));
    else if (!NEGATIONS.has(plain)) {
      const words = stemsOf(OPPOSITES.get(plain) ?? token);
      for (const word of words) claim.words.add(word);
      const isName = !isHeading && place > 0 && /^[^`]*[A-Z]/.test(token) && token !== "I";
      // "Secrets Manager" is one name.
      if (isName && nameEnd === place) claim.choices.at(-1)?.words.push(...words);
      else if (isName || token.startsWith("`")) claim.choices.push({ words: [...words], after: previous });
      else if (CHOOSING.has(previous) || (place === 0 && /^(?:is|are)$/.test(tokens[1] ?? "")))
        chosen.push({ words, after: previous });
      if (isName) nameEnd = place + 1;
    }
    if (!/^(?:an?|the)$/.test(plain)) previous = plain;
  }
  claim.choices.push(...chosen);
  return claim;
}

export function contentStems(token: string): string[] {
  const isCode = token.startsWith("`");
  return allParts(token)
    .filter((part) => isCode || !(isStopWord(part) || FILLERS.has(part)))
    .map((part) => UNITS.find(([, units]) => units.test(part))?.[0] ?? stem(part));
}

function negationsIn(text: string): number {
  return (text.match(TOKEN) ?? []).map(plainOf).filter((word) => NEGATIONS.has(word) || OPPOSITES.has(word)).length;
}

function plainOf(token: string): string {
  return token.toLowerCase().replace(/['\u2019]|[.!?]$/g, "");
}
