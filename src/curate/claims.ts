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
  /** Those of `words` that stand where a choice is named. */
  choices: Set<string>;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
const NEGATIONS = setOf(`not no never cannot dont doesnt didnt isnt arent wasnt wont cant shouldnt mustnt neither avoid
  disable disabled disables forbidden forbid prohibited banned disallowed stop stopped off`);
/** Words that say how firmly, or merely that, a thing holds. */
const FILLERS = setOf(`always must should will shall do does allow allowed permitted enable enabled enables ok fine safe use
  uses used using prefer prefers preferred now anymore longer via only all every each also just`);
const OPPOSITES = new Map(
  `slower:faster slow:fast optional:required insensitive:sensitive unsafe:safe unsupported:supported false:true
  excluded:included excludes:includes manually:automatically asynchronous:synchronous immutable:mutable private:public`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const UNITS = setOf(`ms s sec second seconds min minute minutes h hour hours day days week weeks month months year years kb mb gb
  times percent`);
const CHOOSING = setOf("use uses using prefer prefers choose chose with via through in on is are to as requires");
/** What is turned down, as in "pnpm instead of npm", is no part of the claim. */
const REJECTED = /(?:instead of|rather than|, not(?! only)) [^,;:]{1,40}/gi;
/** Questions, conditions, examples and lead-ins assert nothing that another entry could deny. */
const ASSERTS_NOTHING = /^(?:if|here|let'?s|for (?:instance|example)|see|say|consider|imagine|i)\b|\?$/i;
const SENTENCE_END = /(?<=[.!?;])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+/;
const TOKEN = /`[^`]+`|[^\s`,;:()"*[\]]+/g;

export function sentencesOf(markdown: string): string[] {
  const blocks = blankCodeBlocks(markdown).split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)]|#+) )/);
  return blocks.flatMap((block) => flatten(block).split(SENTENCE_END)).filter(Boolean);
}

/** `partsOf` is `allParts`, which a caller with many sentences will want remembered. */
export function claimOf(text: string, partsOf = allParts): Claim {
  const claim: Claim = { text, negated: false, words: new Set(), numbers: new Set(), choices: new Set() };
  const tokens = text.replace(REJECTED, " ").match(TOKEN) ?? [];
  const isTitleCase = tokens.length > 2 && tokens.filter((token) => /^[a-z]+$/.test(token)).length < tokens.length / 3;
  let previous = "";
  for (const [place, token] of tokens.entries()) {
    const isCode = token.startsWith("`");
    const plain = token.toLowerCase().replace(/['\u2019`]|[.!?]+$/g, "");
    const number = NUMBER_WORDS.includes(plain) ? NUMBER_WORDS.indexOf(plain) : /^[v$~]?(\d[\d._]*)[a-z%]{0,3}$/.exec(plain)?.[1];
    const opposite = isCode ? undefined : OPPOSITES.get(plain);
    if (opposite || (!isCode && NEGATIONS.has(plain))) claim.negated = !claim.negated;
    else if (number !== undefined) claim.numbers.add(String(number));
    if (number === undefined && (isCode || !NEGATIONS.has(plain))) {
      const isName = isCode || (!isTitleCase && (CHOOSING.has(previous) || (place > 0 && /[A-Z]/.test(token))));
      const parts = partsOf(opposite ?? token).filter((part) => isCode || !(isStopWord(part) || FILLERS.has(part) || UNITS.has(part)));
      for (const word of parts.map(stem)) {
        claim.words.add(word);
        if (isName || /^(?:use|prefer)$/.test(previous)) claim.choices.add(word);
      }
    }
    if (!/^(?:an?|the)$/.test(plain)) previous = plain;
  }
  return claim;
}

export function asserts(sentence: string): boolean {
  return !ASSERTS_NOTHING.test(sentence);
}
