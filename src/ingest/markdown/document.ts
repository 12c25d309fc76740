import { LIMITS } from "../../entry/fields.ts";
import { toLf } from "../../text/lines.ts";
import { chained, type Locator, OPENING_KEY, type Proposal, type ProposedFields } from "../proposal.ts";
import { joinTitles } from "../titles.ts";
import type { Block } from "./blocks.ts";
import { bodyOf, type Outline, outlineOf, type Piece, piecesOf } from "./outline.ts";

/** In characters. A document up to this long is one entry. */
export const WHOLE_DOCUMENT = 8000;
const SECTION = 4000;

export type DocumentFields = Omit<ProposedFields, "body">;

/** One proposal, or linked sections for a long document. `appendix` follows the first one's text. */
export function documentProposals(
  outline: Outline,
  fields: DocumentFields,
  { appendix = "", whole = WHOLE_DOCUMENT } = {},
): Proposal[] {
  const { blocks } = outline;
  const isShort = (blocks.at(-1)?.end ?? 0) - (blocks[0]?.start ?? 0) <= whole;
  const pieces: Piece[] = isShort ? [{ headings: [], blocks, part: 1 }] : piecesOf(outline, SECTION);
  // One past the limit is enough for it to be reported, and every section carries them.
  const tags = fields.tags.slice(0, LIMITS.listItems + 1);
  const sections = pieces.map((piece, at): Proposal => {
    const title = joinTitles([fields.title, ...piece.headings]) + (piece.part > 1 ? ` (part ${piece.part})` : "");
    const body = [bodyOf(outline, piece.blocks), at === 0 && appendix].filter(Boolean).join("\n\n");
    // A link to the document must find one entry, so only the first section answers to its names.
    const aliases =
      at === 0 ? [...(fields.aliases ?? []), ...(title === fields.title ? [] : [fields.title])] : undefined;
    return { key: keyOf(piece), fields: { ...fields, title, body, tags, aliases }, locator: linesOf(piece), links: [] };
  });
  return chained(sections.filter((section) => section.fields.body !== ""));
}

interface Conversion {
  key?: string;
  markdown?: boolean;
  titled?: boolean;
  /** Where in the source these lines of the text came from. */
  locate?(lines: Locator): Locator | undefined;
}

/** For text that was converted from another format, whose lines mean nothing in the source. */
export function convertedProposals(
  text: string,
  fields: DocumentFields,
  { key = "", markdown = true, titled = true, locate }: Conversion = {},
): Proposal[] {
  const outline = outlineOf(text, { markdown, titled });
  const title = outline.title || fields.title;
  const aliases = title === fields.title ? [] : [fields.title];
  return documentProposals(outline, { ...fields, title, aliases }).map((proposal) => ({
    ...proposal,
    locator: proposal.locator && locate?.(proposal.locator),
    key: key + proposal.key,
    links: proposal.links.map((link) => ({ ...link, key: key + link.key })),
  }));
}

/** For messages that follow one another. Each section is located by the dates of its first and last, where known. */
export function threadProposals(
  messages: { text: string; date: number }[],
  fields: DocumentFields,
  conversion: Conversion,
): Proposal[] {
  const texts = messages.map(({ text, date }) => ({ text: toLf(text), date }));
  const dates = texts.flatMap(({ text, date }) => `${text}\n`.split("\n").map(() => date));
  const locate = (lines: Locator): Locator | undefined => {
    const [from = Number.NaN, to = Number.NaN] = [dates[lines.from - 1], dates[lines.to - 1]];
    return Number.isNaN(from + to) ? undefined : { unit: "date", from, to };
  };
  return convertedProposals(texts.map(({ text }) => text).join("\n\n"), fields, { ...conversion, locate });
}

/** Linked sections from passages that each know their page or time. */
export function passageProposals(
  passages: { key: string; text: string; title: string; locator: Locator }[],
  fields: DocumentFields,
): Proposal[] {
  return chained(
    passages.flatMap(({ key, text, title, locator }) =>
      convertedProposals(text, { ...fields, title }, { key, markdown: false }).map((part) => ({
        ...part,
        locator,
        links: [],
      })),
    ),
  );
}

export function keyOf({ headings, part }: Piece): string {
  return (headings.join(" > ").toLowerCase() || OPENING_KEY) + (part > 1 ? ` #${part}` : "");
}

export function linesOf({ heading, blocks }: { heading?: Block; blocks: Block[] }): Locator {
  return { unit: "line", from: (heading ?? blocks[0])?.firstLine ?? 1, to: blocks.at(-1)?.lastLine ?? 1 };
}
