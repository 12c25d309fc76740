import { readFileSync } from "node:fs";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const VOCABULARY = 40_000;
const TAGS = 60;

/** The notes of a JSON Lines file, each with a `title`, a `body` and perhaps `tags` and `type`. */
export function readNotes(file) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line)).map(({ title, body, tags, type }) => ({ title, body, tags, type }));
}

/** Random numbers from 0 to 1. A position always gives the same ones. */
export function randomAt(position) {
  let state = Math.imul(position + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** A note of about 1 KB in made-up words, a few common and most rare as in prose. */
export function generatedNote(position) {
  const random = randomAt(position);
  const word = (choices = VOCABULARY) => spell(Math.floor(choices ** random()));
  const words = (count) => Array.from({ length: count }, () => word()).join(" ");
  const sentences = Array.from({ length: 6 + Math.floor(random() * 9) }, () => `${words(12)}.`);
  return {
    title: words(6),
    tags: [...new Set([word(TAGS), word(TAGS)])],
    body: `${sentences.join(" ")}\n\nSee \`src/${word()}/${word()}.ts\`.`,
  };
}

function spell(rank) {
  let word = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return word;
}
