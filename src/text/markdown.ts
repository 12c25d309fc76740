import { oneLine } from "./printable.ts";
import { shorten } from "./shorten.ts";

const GIST_BYTES = 160;
const GIST_SOURCE_CHARACTERS = 1200;
const FENCE = /^\s*(?:```|~~~)/;
const LINE_MARKER = /^\s*(?:#{1,6}|[-*+>]|\d{1,3}[.)])\s+/;
const LINK = /!?\[([^[\]]{1,200})\]\([^()\s]{0,400}\)/g;

/** A line without its heading, quote or list marker. */
export function withoutMarker(line: string): string {
  return line.replace(LINE_MARKER, "").trim();
}

/** Markdown as one line of reading text: no fences, markers or link targets. */
export function flatten(markdown: string): string {
  const lines = markdown.split("\n").filter((line) => !FENCE.test(line));
  return oneLine(lines.map(withoutMarker).join(" ")).replace(LINK, "$1");
}

/** The opening of a body in one short line, leaving out headings and a repeat of the title. */
export function gistOf(body: string, title: string): string {
  const prose: string[] = [];
  let length = 0;
  for (const line of body.slice(0, GIST_SOURCE_CHARACTERS).split("\n")) {
    if (!line || /^#{1,6} /.test(line) || withoutMarker(line) === title) continue;
    prose.push(line);
    length += line.includes("](") ? 0 : line.trim().length;
    if (length > GIST_BYTES * 1.25) break;
  }
  return shorten(flatten(prose.join("\n")), GIST_BYTES);
}
