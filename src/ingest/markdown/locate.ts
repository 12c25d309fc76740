import type { Proposal } from "../proposal.ts";

const PLAIN_WORDS = /(?<![A-Za-z])[A-Za-z]+(?: [A-Za-z]+){1,5}/g;
/** How far past the last find a phrase is looked for, and how many are tried, so that time stays linear. */
const REACH = 200_000;
const TRIES = 4;

/** Gives converted sections the lines of `source` that hold their first and last words, where markup left them whole. */
export function withSourceLines(sections: Proposal[], source: string): Proposal[] {
  let position = 0;
  let line = 1;
  /** Moves to the first of the phrases that occurs at least `gap` characters on. */
  const advance = (phrases: string[], gap: number): boolean => {
    const ahead = source.slice(position + gap, position + gap + REACH);
    const found = phrases.map((phrase) => ahead.indexOf(phrase)).find((at) => at !== -1);
    if (found === undefined) return false;
    line += source.slice(position, position + gap + found).split("\n").length - 1;
    position += gap + found;
    return true;
  };
  return sections.map((section) => {
    const phrases = section.fields.body.match(PLAIN_WORDS) ?? [];
    if (!advance(phrases.slice(0, TRIES), 0)) return section;
    const from = line;
    advance(phrases.slice(-TRIES).reverse(), phrases.slice(TRIES, -TRIES).join("").length);
    return { ...section, locator: { unit: "line", from, to: line } };
  });
}
