export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

export function withLineEnds(block: string, like: string): string {
  return block.replace(/\r?\n/g, lineEndOf(like));
}

/** Adds a paragraph before the final line end, or the lack of one, so that `cutBlock` gives the same text back. */
export function appendBlock(text: string, block: string): string {
  if (text === "") return `${block}\n`;
  const end = /\r?\n$/.exec(text)?.index ?? text.length;
  return splice(text, end, end, withLineEnds(`\n\n${block}`, text));
}

export function prependBlock(text: string, block: string): string {
  return withLineEnds(`${block}\n\n`, text) + text;
}

/** Removes a paragraph and the line ends that set it apart. */
export function cutBlock(text: string, start: number, end: number): string {
  if (start === 0) return text.slice(end).replace(/^(?:\r?\n){1,2}/, "");
  return text.slice(0, start).replace(/(?:\r?\n){1,2}$/, "") + text.slice(end);
}

export function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}
