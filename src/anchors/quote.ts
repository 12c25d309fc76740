export const MAX_QUOTE_LENGTH = 2000;
const MAX_WORD_LENGTH = 100;

export interface QuoteMatch {
  /** The occurrence widened to whole words, so that `limit = 30` is not still "found" in `limit = 300`. */
  words: string;
  start: number;
  end: number;
}

/** The distinct occurrences of a quote, exact ones first. Any run of white space matches any other. */
export function quoteMatches(text: string, quote: string): QuoteMatch[] {
  const wanted = squeeze(quote).trim();
  if (wanted === "" || quote.length > MAX_QUOTE_LENGTH) return [];
  if (!wanted.split(" ").every((word) => text.includes(word))) return [];
  const squeezed = squeeze(text);
  const matches = new Map<string, number>();
  for (let at = squeezed.indexOf(wanted); at !== -1; at = squeezed.indexOf(wanted, at + wanted.length)) {
    const start = widen(squeezed, at, -1);
    const words = squeezed.slice(start, widen(squeezed, at + wanted.length - 1, 1) + 1);
    if (!matches.has(words)) matches.set(words, start);
  }
  const offsets = matches.size > 0 ? originalOffsets(text) : [];
  return [...matches]
    .map(([words, start]) => ({ words, start: offsets[start] ?? 0, end: offsets[start + words.length] ?? text.length }))
    .sort((a, b) => a.words.length - b.words.length);
}

/** Whether a match's words can be stored as the quote: they fit, and would not be widened any further. */
export function standsAlone({ words }: QuoteMatch, quote: string): boolean {
  return words.length <= Math.min(MAX_QUOTE_LENGTH, squeeze(quote).trim().length + MAX_WORD_LENGTH - 1);
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** For each character of the squeezed text, its offset in the original. */
function originalOffsets(text: string): number[] {
  const offsets: number[] = [];
  for (const { 0: run, index } of text.matchAll(/\s+|\S+/g)) {
    const kept = run.trim().length || 1;
    for (let at = 0; at < kept; at++) offsets.push(index + at);
  }
  return offsets;
}

/** The last character, going from `edge` in the direction of `step`, of the word or number that `edge` is in. */
function widen(text: string, edge: number, step: 1 | -1): number {
  let at = edge;
  while (Math.abs(at - edge) < MAX_WORD_LENGTH) {
    const [here = "", next = "", beyond = ""] = [text[at], text[at + step], text[at + 2 * step]];
    if (/^\w\w$/.test(here + next)) at += step;
    else if (/^\d\.\d$/.test(here + next + beyond)) at += 2 * step;
    else break;
  }
  return at;
}
