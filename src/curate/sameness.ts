import type { Entry } from "../entry/schema.ts";
import { blankCode, blankCodeBlocks, INLINE_CODE } from "../text/code-spans.ts";
import type { TermReader } from "./terms.ts";

export const COMPARED_CHARACTERS = 8000;
const OPENING_TERMS = 30;

/** The terms of an entry, by where they stand. */
export type Wording = Record<"all" | "prose" | "code" | "inlineCode" | "phrases" | "opening" | "tags", Set<number>>;

export function wordingOf({ title, tags, body }: Entry, read: TermReader): Wording {
  const text = body.slice(0, COMPARED_CHARACTERS).replace(/https?:\S+/g, "");
  const prose = blankCode(text);
  const outsideBlocks = blankCodeBlocks(text).split("\n");
  const blocks = text.split("\n").filter((line, at) => line !== outsideBlocks[at]);
  const inlineCode = read((outsideBlocks.join("\n").match(INLINE_CODE) ?? []).join(" "));
  const [sequence, tagged] = [read(`${title}\n${text}`), read(tags.join(" "))];
  return {
    all: new Set([...sequence, ...tagged]),
    prose: new Set(read(`${title}\n${prose}`)),
    code: new Set([...read(blocks.join("\n")), ...inlineCode]),
    inlineCode: new Set(inlineCode),
    phrases: new Set(sequence.slice(1).map((term, at) => term ^ (sequence[at] as number))),
    opening: new Set(sequence.slice(0, OPENING_TERMS)),
    tags: new Set(tagged),
  };
}

const TYPICAL_RARITY = 4;

/**
 * The log-odds that two entries say one thing, by a logistic model. Overlap alone cannot tell a reworded copy from a
 * note on the next option of the same tool: a copy brings new prose but no new code, and has no close rival.
 * `rivals` holds each entry's cosine with its best match besides the other.
 */
export function sameness(pair: [Wording, Wording], rivals: [number, number], rarity: (term: number) => number): number {
  const shorter = pair[0].all.size <= pair[1].all.size ? 0 : 1;
  const [short, long] = [pair[shorter], pair[1 - shorter] as Wording];
  const weigh = (terms: Set<number>, among: Set<number>, weightOf = rarity) => {
    let [shared, missing] = [0, 0];
    for (const term of terms) {
      if (among.has(term)) shared += weightOf(term);
      else missing += weightOf(term);
    }
    const amount = (weight: number): number => Math.log(1 + weight / TYPICAL_RARITY);
    return { shared: amount(shared), missing: amount(missing), coverage: (shared + 1) / (shared + missing + 1.5) };
  };
  const taggedApart = short.tags.size > 0 && long.tags.size > 0 && weigh(short.tags, long.tags).shared === 0;
  // Bounded, since a small store has no rivals and a third copy is no evidence against the second.
  const rival = (side: number): number => Math.min(0.5, Math.max(0.25, rivals[side] as number));
  return (
    -2.5 +
    3.3 * weigh(short.prose, long.prose).shared -
    3.1 * weigh(short.prose, long.all).missing -
    3.8 * weigh(short.code, long.all).missing +
    4.3 * weigh(long.inlineCode, short.all).coverage +
    2.6 * weigh(long.opening, short.all).shared +
    5.8 * weigh(short.phrases, long.phrases, () => 1).coverage -
    5.3 * rival(shorter) -
    9.4 * rival(1 - shorter) -
    4.5 * Number(taggedApart)
  );
}
