import type { Entry } from "../entry/schema.ts";
import { addTo } from "../text/lists.ts";
import { claimOf, sentencesOf } from "./claims.ts";
import { likePairs } from "./likeness.ts";
import { remembering, termReader } from "./terms.ts";
import type { Counts } from "./vectors.ts";

type Text = Pick<Entry, "id" | "title" | "body">;

/** A sentence that came up in several conversations. */
export interface Pattern {
  /** Its first wording, which later conversations do not change, so that a rejection holds. */
  text: string;
  /** The ids of the journal entries, in the order given. */
  sources: string[];
}

const LEAST_SOURCES = 3;
const TERMS = { least: 3, most: 40 };
const LEAST_COSINE = 0.6;
/** Memory has a sentence already when one entry holds this share of its terms. */
const KNOWN_SHARE = 0.75;
/** A question, or an item of the lists of files and commands. */
const STATES_NOTHING = /\?$|^`[^`]*`$|^``.*``$/;

/** What recurs in `journal`, which is oldest first, and is not in `memory`. The most frequent come first. */
export function findPatterns(journal: Text[], memory: Iterable<Text>): Pattern[] {
  const read = termReader();
  const sentences = journal.flatMap(({ id, body }) =>
    sentencesOf(body.replace(/^#+ .*/gm, ""))
      .filter((text) => !STATES_NOTHING.test(text))
      .map((text) => ({ id, text, terms: [...new Set(read(text))] }))
      .filter(({ terms }) => terms.length >= TERMS.least && terms.length <= TERMS.most),
  );
  const { pairs } = likePairs(sentences.map(({ terms }): Counts => new Map(terms.map((term) => [term, 1]))));
  const negated = remembering((place: number) => claimOf(sentences[place]?.text ?? "").negated);
  const leaders = sentences.map((_, place) => place);
  const leaderOf = (place: number): number => {
    let at = place;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at] as number] as number;
    return at;
  };
  for (const { a, b, cosine } of pairs)
    if (cosine >= LEAST_COSINE && negated(a) === negated(b)) leaders[leaderOf(a)] = leaderOf(b);
  const groups = new Map<number, typeof sentences>();
  for (const [place, sentence] of sentences.entries()) addTo(groups, leaderOf(place), sentence);

  let recurring = [...groups.values()]
    .map((group) => ({ group, sources: [...new Set(group.map(({ id }) => id))] }))
    .filter(({ sources }) => sources.length >= LEAST_SOURCES);
  for (const { title, body } of memory) {
    if (recurring.length === 0) break;
    const known = new Set(read(`${title}\n${body}`));
    const isKnown = ({ terms }: { terms: number[] }): boolean =>
      terms.filter((term) => known.has(term)).length >= KNOWN_SHARE * terms.length;
    recurring = recurring.filter(({ group }) => !group.slice(0, LEAST_SOURCES).some(isKnown));
  }
  return recurring
    .sort((a, b) => b.sources.length - a.sources.length)
    .map(({ group, sources }) => ({ text: group[0]?.text ?? "", sources }));
}
