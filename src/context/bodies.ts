import type { Catalog } from "../catalog/catalog.ts";
import { bestPassage, type MatchedWords } from "../search/snippet.ts";
import { shorten } from "../text/shorten.ts";
import { type Budget, type Delivery, Describer, omittedLine } from "./delivery.ts";
import { inert } from "./frame.ts";

const LEAST_EXCERPT_BYTES = 120;
const REST_BYTES = 80;

/**
 * Entries with their bodies, in the order given, out of `total` that qualified. A body that does not fit is cut
 * to the passage that `matched` points at, and says so. `keptForEach` bytes are set aside for every later entry.
 */
export function withBodies(
  catalog: Catalog,
  rows: number[],
  total: number,
  { keptForEach = 0, ...budget }: Budget & { keptForEach?: number },
  matched: MatchedWords = [],
): Delivery {
  const candidates = rows.slice(0, budget.entries);
  const describer = new Describer(catalog, budget.marks);
  const blocks = new Map<number, string>();
  let room = budget.bytes - (total > 1 ? REST_BYTES : 0);
  for (const [position, row] of candidates.entries()) {
    const heading = `## ${describer.label(row)}\n`;
    const note = `(cut; read all: engram show ${describer.shortId(row)})\n`;
    // A title that could never fit must not hide the entries after it.
    if (Buffer.byteLength(heading) + note.length > budget.bytes - REST_BYTES) continue;
    const whole = catalog.body(row);
    const body = whole === catalog.summary(row).title ? "" : inert(whole);
    const left = room - Buffer.byteLength(heading);
    const later = candidates.length - position - 1;
    const unreserved = left - later * keptForEach;
    let text = body && `${body}\n`;
    if (Buffer.byteLength(text) > unreserved) {
      const bytes = Math.min(later > 0 ? shareOf(left) : left, unreserved) - note.length - 1;
      const isWorthShowing = bytes >= LEAST_EXCERPT_BYTES;
      const isOwedItsTitle = position === 0 || keptForEach > 0;
      if (left < note.length || !(isWorthShowing || isOwedItsTitle)) break;
      if (Buffer.byteLength(text) > note.length)
        text = isWorthShowing ? `${excerpt(body, matched, bytes)}\n${note}` : note;
    }
    blocks.set(row, heading + text);
    room = left - Buffer.byteLength(text);
  }
  const omitted = total - blocks.size;
  const rest = omitted > 0 ? omittedLine(omitted) : "";
  return { text: [...blocks.values()].join("") + rest, rows: [...blocks.keys()], omitted };
}

/** What one long body may take of the room that is left, when other entries follow it. */
function shareOf(left: number): number {
  return Math.max(Math.floor(left / 2), Math.min(left, 2 * LEAST_EXCERPT_BYTES));
}

function excerpt(body: string, matched: MatchedWords, bytes: number): string {
  const passage = bestPassage(body, matched) ?? 0;
  if (Buffer.byteLength(body.slice(0, passage)) < bytes * 0.6) return shorten(body, bytes);
  const lineStart = body.lastIndexOf("\n", passage) + 1;
  return shorten(`…${body.slice(passage - lineStart < bytes / 8 ? lineStart : passage)}`, bytes);
}
