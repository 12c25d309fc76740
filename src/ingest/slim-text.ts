import { lineEndOf } from "../text/lines.ts";
import { SLIM_POINTER } from "./own-text.ts";

export interface Range {
  start: number;
  end: number;
}

/** The text without the ranges, which are in order, and with one pointer where the first of them was. */
export function slimmed(text: string, ranges: Range[]): string {
  const eol = lineEndOf(text);
  let pointer = text.includes(SLIM_POINTER) ? "" : SLIM_POINTER + eol;
  let result = "";
  let copied = 0;
  for (const { start, end } of ranges) {
    result += text.slice(copied, start);
    const gap = /^[ \t]*(?:\r?\n(?:[ \t]*\r?\n)*)?/.exec(text.slice(end, end + 200))?.[0] ?? "";
    const followsBlank = result === "" || /\n\r?\n$/.test(result.slice(-3));
    // Without its blank line, the item or paragraph before would run into the one after.
    const endsBlock = /\n\s*\n/.test(gap);
    copied = end + gap.length;
    if (!followsBlank && (pointer || endsBlock)) result += eol;
    if (pointer) result += pointer + eol;
    pointer = "";
  }
  const rest = text.slice(copied);
  return rest ? result + rest : result.trimEnd() + eol;
}
