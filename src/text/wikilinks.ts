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

/** Points the links that `fileFor` knows at that file. They read as before, and Obsidian can follow them. */
export function retarget(
  markdown: string,
  fileFor: (target: string) => { file: string; keepsText: boolean } | undefined,
): string {
  let [result, at] = ["", 0];
  for (const { target, section, label, start, end } of wikilinksIn(markdown)) {
    const fresh = fileFor(target);
    if (!fresh) continue;
    const text = label ?? (fresh.keepsText ? target : undefined);
    const inTable = /^\s*\|/.test(markdown.slice(markdown.lastIndexOf("\n", start) + 1, start));
    const shown = text === undefined ? "" : `${inTable ? "\\|" : "|"}${text}`;
    result += `${markdown.slice(at, start)}[[${fresh.file}${section}${shown}]]`;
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
