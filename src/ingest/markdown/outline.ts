import { toLf } from "../../text/lines.ts";
import { MASK, maskOwnText, unmasked } from "../own-text.ts";
import { plainTitle } from "../titles.ts";
import { type Block, blocksOf } from "./blocks.ts";

/** In UTF-8 this is at most three quarters of what an entry may hold. */
const LARGEST_CODE_BLOCK = 250_000;

export interface Outline {
  /** The source with its header blanked and engram's own text masked. Offsets are the source's. */
  text: string;
  /** The heading that opens the document and outranks all others. It is not among the blocks. */
  title?: string;
  blocks: Block[];
  /** Link definitions by label. Those in use are not among the blocks: each piece gets the ones that it needs. */
  definitions: Map<string, string>;
}

export interface Piece {
  /** From the widest heading to its own. */
  headings: string[];
  heading?: Block;
  blocks: Block[];
  /** Counts the pieces under one heading, from 1. */
  part: number;
}

export function outlineOf(source: string, { from = 0, markdown = true, titled = true } = {}): Outline {
  const text = source.slice(0, from).replace(/[^\r\n]/g, " ") + maskOwnText(source.slice(from));
  const all = blocksOf(text, markdown);
  const top = all.find((block) => block.kind !== "comment");
  const isOnlyTop = all.every((block) => block === top || block.heading?.depth !== 1);
  const title = titled && top?.heading?.depth === 1 && isOnlyTop ? top : undefined;

  const slice = (block: Block) => text.slice(block.start, block.end);
  const definitions = new Map<string, string>();
  const moved = new Set<Block>();
  if (all.some((block) => block.kind === "definition")) {
    const used = new Set(
      all.flatMap((block) => (block.kind === "text" || block.kind === "item" ? labelsIn(slice(block)) : [])),
    );
    for (const block of all.filter(({ kind }) => kind === "definition")) {
      const [label = ""] = labelsIn(slice(block));
      if (!used.has(label) || definitions.has(label)) continue;
      definitions.set(label, slice(block));
      moved.add(block);
    }
  }
  const blocks = all.filter((block) => block !== title && !moved.has(block));
  return { text, title: title?.heading && plainTitle(unmasked(title.heading.text)), blocks, definitions };
}

/** One piece for each heading that has text of its own, divided between blocks where it passes `size` characters. */
export function piecesOf(
  { text, blocks }: Outline,
  size: number,
  startsIdea?: (block: Block, piece: Piece) => boolean,
): Piece[] {
  const pieces: Piece[] = [];
  let open: { depth: number; name: string }[] = [];
  let piece: Piece = { headings: [], blocks: [], part: 1 };
  for (const [at, whole] of blocks.entries()) {
    const { heading } = whole;
    if (heading && leadsToText(blocks, at)) {
      pieces.push(piece);
      open = [
        ...open.filter(({ depth }) => depth < heading.depth),
        { ...heading, name: plainTitle(unmasked(heading.text)) },
      ];
      piece = { headings: open.map(({ name }) => name), heading: whole, blocks: [], part: 1 };
      continue;
    }
    for (const block of divided(text, whole, whole.kind === "text" ? size * 2 : LARGEST_CODE_BLOCK)) {
      const [first, last] = [piece.blocks[0], piece.blocks.at(-1)];
      if (first && last) {
        const length = block.end - first.start;
        const introduced = text[last.end - 1] === ":" && length < LARGEST_CODE_BLOCK;
        const wanted = !introduced && (length > size || startsIdea?.(block, piece));
        // A range must never span engram's own block, which --slim would then remove.
        if (wanted || text.slice(last.end, block.start).includes(MASK)) {
          pieces.push(piece);
          piece = { headings: piece.headings, blocks: [], part: piece.part + 1 };
        }
      }
      if (block.kind !== "rule" || piece.blocks.length > 0) piece.blocks.push(block);
    }
  }
  pieces.push(piece);
  for (const each of pieces) while (each.blocks.at(-1)?.kind === "rule") each.blocks.pop();
  return pieces.filter((each) => each.blocks.some((block) => !isBareComment(text, block)));
}

/** The blocks as they were written, followed by the link definitions that they use. */
export function bodyOf({ text, definitions }: Outline, blocks: Block[]): string {
  const parts = blocks.map((block, at) => {
    const before = blocks[at - 1];
    const gap = before ? "\n".repeat(Math.min(2, block.firstLine - before.lastLine)) : "";
    return gap + text.slice(block.start, block.end);
  });
  const body = toLf(unmasked(parts.join("")));
  const needed =
    definitions.size === 0 ? [] : [...new Set(labelsIn(body))].flatMap((label) => definitions.get(label) ?? []);
  return needed.length > 0 ? `${body}\n\n${needed.join("\n")}` : body;
}

/** A heading with nothing below it may be all that is said, so it is kept as text. */
function leadsToText(blocks: Block[], at: number): boolean {
  let depth = blocks[at]?.heading?.depth ?? 0;
  for (let next = at + 1; next < blocks.length; next++) {
    const { heading, kind } = blocks[next] as Block;
    if (kind === "rule" || kind === "comment") continue;
    if (!heading) return true;
    if (heading.depth <= depth) return false;
    depth = heading.depth;
  }
  return false;
}

function isBareComment(text: string, block: Block): boolean {
  return (
    block.kind === "rule" || (block.kind === "comment" && text.slice(block.start, block.end).trimEnd().endsWith("-->"))
  );
}

function labelsIn(text: string): string[] {
  return Array.from(text.matchAll(/\[([^[\]]+)\]/g), ([, label = ""]) => label.toLowerCase());
}

/** Cuts an overlong block at a line, or failing that a sentence or a word. */
function* divided(text: string, block: Block, most: number): Generator<Block> {
  let { start, firstLine } = block;
  while (block.end - start > most) {
    const window = text.slice(start, start + most);
    const cuts = ["\n", ". ", "。", " "].map((mark) => window.lastIndexOf(mark) + mark.length);
    const length = cuts.find((cut) => cut > most / 2) ?? most - (/[\ud800-\udbff]/.test(window.slice(-1)) ? 1 : 0);
    const taken = window.slice(0, length);
    const lastLine = firstLine + taken.trimEnd().split("\n").length - 1;
    yield { ...block, start, end: start + taken.trimEnd().length, firstLine, lastLine };
    start += length;
    firstLine += taken.split("\n").length - 1;
  }
  yield { ...block, start, firstLine };
}
