import { flatten } from "../text/markdown.ts";
import { shorten } from "../text/shorten.ts";

const LEAD_BYTES = 100;
const LEAD_SOURCE_CHARACTERS = 1000;

/** Shortens without leaving part of a word, which could be part of a secret that no rule would know any more. */
export function clip(text: string, bytes: number): string {
  const short = shorten(text, bytes);
  if (short === text) return text;
  let end = short.length - 1;
  if (/[!-~]/.test(text.charAt(end))) while (/[!-~]/.test(text.charAt(end - 1))) end--;
  return `${text.slice(0, end).trimEnd()}…`;
}

/** One line of Markdown as reading text. */
export function plainTitle(markdown: string): string {
  return flatten(clip(markdown, LEAD_SOURCE_CHARACTERS))
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]|\[([^[\]]+)\]\[[^[\]]*\]/g, "$1$2")
    .replace(/(`[^`]*`)|\*\*([^*]+)\*\*|\\([!-/:-@[-`])|<!--.*?-->| \{#[\w-]+\}$/g, "$1$2$3")
    .trim();
}

/** The first sentence of a text, short enough for a title. */
export function leadOf(markdown: string): string {
  const [paragraph = ""] = clip(markdown.trimStart(), LEAD_SOURCE_CHARACTERS).split(/\n\s*(?:\n|[-*+] |```|~~~)/);
  const [sentence = ""] = plainTitle(paragraph).split(/(?<=[^\s.]{2}[.!?])\s|(?<=[。！？])/);
  return clip(sentence.replace(/[.:。]$/, ""), LEAD_BYTES);
}

/** Joins names from the widest to the narrowest, leaving out one that the next already says. */
export function joinTitles(names: (string | undefined)[]): string {
  const given = names.flatMap((name) => name?.replace(/:$/, "") || []);
  return given.filter((name, at) => !`${given[at + 1]} `.toLowerCase().startsWith(`${name.toLowerCase()} `)).join(": ");
}
