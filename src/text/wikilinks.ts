import { blankCode } from "./code-spans.ts";
import { oneLine } from "./printable.ts";

/** `[[target#section|label]]`, and where it stands in its text. */
export interface Wikilink {
  target: string;
  /** With its `#`, or empty. */
  section: string;
  label?: string;
  start: number;
  end: number;
}

// A space just inside the brackets makes it a shell test, such as [[ -f x ]].
const WIKILINK = /(?<!\\)\[\[(?! )[^[\]\n]{1,700}\]\](?!\()/g;
const PARTS = /^(.*?)((?<![cf])#.*?|#(?! )[^|\\].*?)?(?:\\?\|(.*))?$/is;
export const ATTACHMENT = /\.(?:png|jpe?g|gif|webp|svg|pdf)$/i;

export function wikilinksIn(markdown: string): Wikilink[] {
  if (!markdown.includes("[[")) return [];
  return [...blankCode(markdown).matchAll(WIKILINK)].flatMap(({ 0: whole, index: start }) => {
    const end = start + whole.length;
    const [, name = "", section = "", label] = PARTS.exec(markdown.slice(start + 2, end - 2)) ?? [];
    const target = name.trim();
    return target === "" || ATTACHMENT.test(target) ? [] : { target, section, label, start, end };
  });
}

/** Points links at the files that `files` has for their targets. A link by title reads as before. */
export function retarget(markdown: string, files: Map<string, string>): string {
  let [result, at] = ["", 0];
  for (const { target, section, label, start, end } of wikilinksIn(markdown)) {
    const file = files.get(target);
    if (!file) continue;
    const text = label ?? (idInName(target) ? undefined : target);
    const inTable = /^\s*\|/.test(markdown.slice(markdown.lastIndexOf("\n", start) + 1, start));
    const shown = text === undefined ? "" : `${inTable ? "\\|" : "|"}${text}`;
    result += `${markdown.slice(at, start)}[[${file}${section}${shown}]]`;
    at = end;
  }
  return result + markdown.slice(at);
}

/** What a title or alias is compared by. */
export function nameKey(name: string): string {
  return oneLine(name).normalize("NFC").toLowerCase();
}

/** A file's name as a link gives it: no folder and no ending. */
export function linkName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
}

export function fileKey(path: string): string {
  return nameKey(linkName(path));
}

const ID_IN_NAME = /^(?:[0-7][0-9a-z]{25}|0\d{3})(?=-)/;

/** The id that a file's name begins with. It outlasts a retitle, which the rest of the name does not. */
export function idInName(name: string): string | undefined {
  return ID_IN_NAME.exec(fileKey(name))?.[0];
}
