import { compareText } from "../text/lists.ts";
import { stem } from "../text/stem.ts";
import type { Catalog, PlacedPart } from "./catalog.ts";
import { FORM_MARK, letterMask } from "./layout.ts";
import type { TermPlace } from "./segment.ts";
import { wordOfTerm } from "./terms.ts";

/** One word's postings in one segment. */
export interface Postings {
  word: string;
  /** The row of the segment's first file. */
  first: number;
  /** Pairs of a file and the word's packed counts in it. Outdated files are among them. */
  pairs: Uint32Array;
}

/** The postings of every word with this stem. */
export function postingsOfStem(catalog: Catalog, root: string): Postings[] {
  const afterForms = root + String.fromCharCode(FORM_MARK.charCodeAt(0) + 1);
  return catalog.parts.flatMap((part) => part.segment.terms(root, afterForms).map((term) => read(part, term)));
}

/** The postings of the `most` shortest words in use that begin with `prefix`. */
export function postingsOfPrefix(catalog: Catalog, prefix: string, most: number): Postings[] {
  // Terms sort by stem, and a stem can be as short as the first two letters of its word. That of `dying` is `die`.
  const starts = [...new Set([prefix, stem(`${prefix.slice(0, 2)}ing`)].map((word) => word.slice(0, 2)))];
  const places = catalog.parts
    .flatMap((part) =>
      starts
        .flatMap((start) => part.segment.terms(start, `${start}\uffff`))
        .map((term) => ({ part, term, word: wordOfTerm(term.term) })),
    )
    .filter(({ word }) => word.startsWith(prefix))
    .sort((a, b) => a.word.length - b.word.length || compareText(a.word, b.word));
  const words = new Set<string>();
  const found: Postings[] = [];
  for (const { part, term, word } of places) {
    if (words.size === most && !words.has(word)) break;
    const postings = read(part, term);
    if (!isInUse(catalog, postings)) continue;
    words.add(word);
    found.push(postings);
  }
  return found;
}

export function isInUse({ live }: Catalog, { first, pairs }: Postings): boolean {
  for (let at = 0; at < pairs.length; at += 2) if (live[first + (pairs[at] as number)]) return true;
  return false;
}

/** The slice of the vocabulary that could lie within `edits` of `word`, judged by length and letters alone. */
export function wordsNear(catalog: Catalog, word: string, edits: number): Set<string> {
  const own = letterMask(word);
  const near = new Set<string>();
  for (let length = word.length - edits; length <= word.length + edits; length++) {
    for (const { segment } of catalog.parts) {
      const { words, masks } = segment.spellings(length) ?? { words: "", masks: [] };
      for (let at = 0; at < masks.length; at++) {
        const mask = masks[at] as number;
        if (hasAtMostBits(own & ~mask, edits) && hasAtMostBits(mask & ~own, edits)) {
          near.add(words.slice(at * length, (at + 1) * length));
        }
      }
    }
  }
  return near;
}

function hasAtMostBits(bits: number, most: number): boolean {
  const withoutLowest = bits & (bits - 1);
  return withoutLowest === 0 || (most > 1 && hasAtMostBits(withoutLowest, most - 1));
}

function read({ segment, first }: PlacedPart, { term, place }: TermPlace): Postings {
  return { word: wordOfTerm(term), first, pairs: segment.postings(place) };
}
