import type { Catalog } from "../catalog/catalog.ts";
import { bestPassage, type MatchedWords } from "../search/snippet.ts";
import { shorten } from "../text/shorten.ts";
import { type Budget, type Delivery, Describer } from "./delivery.ts";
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
    const whole = catalog.body(row);
    const body = whole === catalog.summary(row).title ? "" : inert(whole);
    const note = `(cut; read all: engram show ${describer.shortId(row)})\n`;
    const left = room - Buffer.byteLength(heading);
    // A title that could never fit must not hide the entries after it.
    if (Buffer.byteLength(heading) + note.length > budget.bytes - REST_BYTES) continue;
    const later = candidates.length - position - 1;
    let text = body && `${body}\n`;
    if (Buffer.byteLength(text) > left - later * keptForEach) {
      // One long body leaves room for the entries after it.
      const share = later > 0 ? Math.max(Math.floor(left / 2), Math.min(left, 2 * LEAST_EXCERPT_BYTES)) : left;
      const bytes = Math.min(share, left - later * keptForEach) - note.length - 1;
      if (left < note.length || (bytes < LEAST_EXCERPT_BYTES && position > 0 && keptForEach === 0)) break;
      if (Buffer.byteLength(text) > note.length)
        text = bytes < LEAST_EXCERPT_BYTES ? note : `${excerpt(body, matched, bytes)}\n${note}`;
    }
    blocks.set(row, heading + text);
    room = left - Buffer.byteLength(text);
  }
  const omitted = total - blocks.size;
  const rest = omitted > 0 ? `${omitted} more not shown. Find them: engram search <words>\n` : "";
  return { text: [...blocks.values()].join("") + rest, rows: [...blocks.keys()], omitted };
}

function excerpt(body: string, matched: MatchedWords, bytes: number): string {
  const passage = bestPassage(body, matched) ?? 0;
  if (Buffer.byteLength(body.slice(0, passage)) < bytes * 0.6) return shorten(body, bytes);
  const lineStart = body.lastIndexOf("\n", passage) + 1;
  return shorten(`…${body.slice(passage - lineStart < bytes / 8 ? lineStart : passage)}`, bytes);
}
