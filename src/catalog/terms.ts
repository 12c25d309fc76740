import { hash32 } from "../text/hash.ts";
import { stem } from "../text/stem.ts";
import { FORM_MARK, ITEM_END } from "./layout.ts";

export function termOf(word: string): string {
  const root = stem(word);
  return root === word ? word : root + FORM_MARK + word;
}

export function stemOfTerm(term: string): string {
  const mark = term.indexOf(FORM_MARK);
  return mark === -1 ? term : term.slice(0, mark);
}

export function wordOfTerm(term: string): string {
  return term.slice(term.indexOf(FORM_MARK) + 1);
}

/** What stands for a stem in an entry's word sequence. Thirty bits, which V8 keeps as a small integer. */
export function sequenceHash(root: string): number {
  return Math.max(hash32(root) >>> 2, ITEM_END + 1);
}
