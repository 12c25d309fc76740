/** The text from `start` up to `end` matched `rule`. */
export interface Span {
  rule: string;
  start: number;
  end: number;
}

/** Sorts spans and joins those that overlap, under the rule of the one that was listed first. */
export function mergeSpans<T extends Span>(spans: T[]): T[] {
  const merged: { span: T; rank: number; start: number; end: number }[] = [];
  const ranked = spans.map((span, rank) => ({ span, rank, start: span.start, end: span.end }));
  for (const next of ranked.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || next.start >= last.end) {
      merged.push(next);
      continue;
    }
    last.end = Math.max(last.end, next.end);
    if (next.rank < last.rank) Object.assign(last, { span: next.span, rank: next.rank });
  }
  return merged.map(({ span, start, end }) => ({ ...span, start, end }));
}

/** Gives the line and column of offsets asked for in rising order, reading the text only once. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const lineEnds = text.matchAll(/\r\n?|\n/g);
  let lineEnd = lineEnds.next().value;
  let line = 1;
  let lineStart = text.startsWith("\uFEFF") ? 1 : 0;
  return (offset) => {
    for (; lineEnd && lineEnd.index < offset; lineEnd = lineEnds.next().value) {
      line++;
      lineStart = lineEnd.index + lineEnd[0].length;
    }
    return { line, column: offset - lineStart + 1 };
  };
}

/** The matches of a global pattern that cannot match nothing. `matchAll` would copy the pattern on every call. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** Up to `length` characters before `offset`. Rules look back only this far, which keeps them linear. */
export function textBefore(text: string, offset: number, length: number): string {
  return text.slice(Math.max(0, offset - length), offset);
}
