import { stem as stemEnglish } from "porter2";

const ENGLISH = /^[a-z]{3,}$/;
const CYRILLIC_ENDING =
  /(?<=[а-я]{4})(?:[иая]?[ая]ми|[ое]го|[ое]му|[ыи]ми|и?[аяыи]х|и?[аяое]м|[ое]в|[аеиоуыьюя]{1,2})$/;

/** The form that a folded word shares with its inflections. */
export function stem(word: string): string {
  if (ENGLISH.test(word)) return stemEnglish(word);
  return word.charCodeAt(0) > 0x400 ? word.replace(CYRILLIC_ENDING, "") : word;
}
