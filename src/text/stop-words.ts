import { eng } from "stopword";

/** On the library's list, but they carry meaning in engineering notes. */
const MEANINGFUL = ["never", "before", "after", "get", "make", "all", "only", "same", "between", "each", "out", "up"];
const QUESTION_WORDS = ["does", "when", "why", "whose", "will", "its", "she", "im", "ive", "so", "us"];

export const STOP_WORDS = new Set([...eng.filter((word) => !MEANINGFUL.includes(word)), ...QUESTION_WORDS]);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}
