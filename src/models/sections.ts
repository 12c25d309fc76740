import type { Entry } from "../entry/schema.ts";

const SECTION_CHARACTERS = 400;
const MOST_SECTIONS = 100;
const PIECE = new RegExp(`\\S.{0,${SECTION_CHARACTERS - 1}}(?= |$)|\\S{${SECTION_CHARACTERS}}`, "g");
const LINK_TARGET = /\]\([^\s()]{0,400}\)/g;

/** The texts that stand for an entry: its names, then runs of paragraphs, each under the title. */
export function sectionsOf({ title, aliases = [], tags, body }: Entry): string[] {
  const pieces = body
    .slice(0, MOST_SECTIONS * SECTION_CHARACTERS)
    .replace(LINK_TARGET, "]")
    .split(/\n\s*\n/)
    .flatMap((paragraph) => paragraph.replace(/\s+/g, " ").trim().match(PIECE) ?? []);
  const runs: string[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last && last.length + piece.length <= SECTION_CHARACTERS) runs[runs.length - 1] = `${last} ${piece}`;
    else runs.push(piece);
  }
  return [[title, ...aliases, ...tags].join(", "), ...runs.map((run) => `${title}\n${run}`)];
}
