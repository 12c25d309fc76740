import { posix } from "node:path";
import type { EntryType } from "../../entry/fields.ts";
import type { Content } from "../content.ts";
import type { Block } from "../markdown/blocks.ts";
import { keyOf, linesOf } from "../markdown/document.ts";
import { Header } from "../markdown/header.ts";
import { bodyOf, type Outline, outlineOf, type Piece, piecesOf } from "../markdown/outline.ts";
import { MASK } from "../own-text.ts";
import type { Findings, Proposal } from "../proposal.ts";
import { joinTitles, leadOf } from "../titles.ts";

const IDEA_CHARACTERS = 2400;
const KEY_WORDS = 4;
const GENERIC_TITLE =
  /^(?:(?:claude|agents?|gemini|memory|copilot|cursor|github|code|ai|coding|project|repository|repo|instructions?|guidelines|guidance|guide|rules|notes|index|for|md|local)\W*)+$/i;
const RULE_WORDS =
  /\b(?:always|never|prefer|avoid|must|should|don't|do not|instead of)\b|^\W{0,40}(?:use|run|keep|write)\b/im;
const INDEX_LINE = /^[-*+] \[[^\]]+\]\([^():]+\.md\)[^\n]*$/;
/** What is left of a file once the sections that used its links are cut. */
const DEFINITION = /^\[[^\]^\n]+\]: \S+$/;
const IMPORT_LINES = /^@\S+(?:\s+@\S+)*\s*$/;

/** CLAUDE.md, AGENTS.md, rule files and their like: one proposal for each idea. */
export function read(content: Content): Findings {
  const header = new Header(content.text());
  const outline = outlineOf(content.text(), { from: header.end });
  const description = header.text("description");
  const isGeneric = !outline.title || (outline.title.length < 60 && GENERIC_TITLE.test(outline.title));
  const subject = isGeneric ? description && leadOf(description) : outline.title?.split(/ [-–—|] /)[0];
  const fullTitle = outline.title && !isGeneric && outline.title !== subject ? [outline.title] : [];
  const appliesTo = globsOf(content, header);

  // In Claude Code's memory folder this file lists the others, which are read themselves.
  const isIndex = /\/projects\/[^/]+\/memory\/MEMORY\.md$/i.test(content.path);
  const isPointer = (piece: Piece) =>
    piece.blocks.every((block) => {
      const text = outline.text.slice(block.start, block.end);
      return IMPORT_LINES.test(text.slice(0, 500)) || DEFINITION.test(text) || (isIndex && INDEX_LINE.test(text));
    });
  // With no headings to go by, each list item or paragraph is an idea.
  const isFlat = !outline.blocks.some((block) => block.heading);
  const startsIdea = (block: Block, piece: Piece) => isFlat && standsAlone(outline, block, piece);

  const pieces = piecesOf(outline, IDEA_CHARACTERS, startsIdea).filter((piece) => !isPointer(piece));
  const proposals = pieces.map((piece, at): Proposal => {
    const text = bodyOf(outline, piece.blocks);
    const prose = bodyOf(
      outline,
      piece.blocks.filter(({ kind }) => kind === "text" || kind === "item"),
    );
    const needsLead = !piece.heading || (!subject && piece.headings.join(" ").split(" ").length < 3);
    const title = joinTitles([subject, ...piece.headings, needsLead ? leadOf(prose) : undefined]);
    const isSaid = !description || title.includes(description.replace(/\.$/, ""));
    const body = at === 0 && !isSaid ? `${description}\n\n${text}` : text;
    return {
      key: isFlat ? openingWords(text) : keyOf(piece),
      fields: { title, body, type: typeOf(piece, prose), tags: [], appliesTo, aliases: at === 0 ? fullTitle : [] },
      locator: linesOf(piece),
      range: rangeOf(outline, piece),
      links: [],
    };
  });
  return { proposals, skipped: "it holds only engram's own text, or pointers to other files" };
}

/** A list belongs to the line that introduces it, and code to the words around it. */
function standsAlone({ text }: Outline, block: Block, { blocks: [first] }: Piece): boolean {
  if (block.kind === "text") return true;
  return block.kind === "item" && !(first?.kind === "text" && text[first.end - 1] === ":");
}

/** An item's label if it has one, since the words after it are what people edit. */
function openingWords(text: string): string {
  const [label = ""] = leadOf(text).toLowerCase().split(": ");
  return label.split(" ").slice(0, KEY_WORDS).join(" ");
}

function rangeOf({ text }: Outline, { heading, blocks }: Piece): Proposal["range"] {
  const start = blocks[0]?.start ?? 0;
  const takesHeading = heading && !text.slice(heading.start, start).includes(MASK);
  return { start: takesHeading ? heading.start : start, end: blocks.at(-1)?.end ?? start };
}

function typeOf({ headings }: Piece, text: string): EntryType {
  const heading = headings.at(-1) ?? "";
  if (/\bdecisions?\b/i.test(heading)) return "decision";
  if (/\b(?:overview|architecture|structure|layout|about)\b/i.test(heading)) return "context";
  return /\b(?:style|conventions?|rules?)\b/i.test(heading) || RULE_WORDS.test(text) ? "preference" : "fact";
}

/** A file in a subfolder speaks for that folder alone. */
function globsOf({ source }: Content, header: Header): string[] {
  const folder = source.kind === "file" && source.inside ? posix.dirname(source.name) : ".";
  const base = folder.replace(/(?:^|\/)\.[^/]*(?:\/.*)?$/, "");
  const always = header.text("alwaysapply")?.toLowerCase() === "true";
  const globs = always ? [] : header.list("globs", "applyto", "paths").filter((glob) => !/^\*\*(?:\/\*)?$/.test(glob));
  if (!base) return globs;
  return globs.length === 0 ? [`${base}/**`] : globs.map((glob) => `${base}/${glob.includes("/") ? "" : "**/"}${glob}`);
}
