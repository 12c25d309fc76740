import type { Options } from "minisearch";
import { stem } from "../text/stem.ts";
import { isStopWord } from "../text/stop-words.ts";
import { wordsOfText } from "../text/words.ts";

export const BOOSTS = { tags: 5, aliases: 4, title: 3, body: 1 };

/** How an exported page is indexed. MiniSearch needs the same options to build an index and to load it. */
export const INDEX_OPTIONS: Options = {
  fields: Object.keys(BOOSTS),
  tokenize(text) {
    const { parts, extras } = wordsOfText(text);
    return [...parts, ...extras];
  },
  // A word stays beside its stem, so that it is found when half typed. In bodies that would double the index.
  processTerm: (word, field) => (field === "body" ? !isStopWord(word) && stem(word) : [...new Set([stem(word), word])]),
};
