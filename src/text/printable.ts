import { toLf } from "./lines.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that a terminal would obey instead of showing. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Also spells out what shows as nothing, for a person who must see all that a model would read. */
export function spellInvisible(text: string): string {
  const hidden = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
  return printable(toLf(text)).replace(hidden, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}
