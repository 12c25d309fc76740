const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;
export const INLINE_CODE = /``[^\n]{1,500}?``|`[^`\n]{1,500}`/g;

const blank = (text: string): string => " ".repeat(text.length);

/** Markdown with spaces in place of its code blocks, so that offsets still hold. Indexing cannot afford a parser. */
export function blankCodeBlocks(markdown: string): string {
  let [fence, inList, mayIndent] = ["", false, true];
  const blankLine = (line: string): string => {
    const mark = FENCE.exec(line)?.[1] ?? "";
    if (fence || mark) {
      fence = !fence ? mark : mark.startsWith(fence) ? "" : fence;
      return blank(line);
    }
    if (mayIndent && !inList && INDENTED.test(line)) return blank(line);
    mayIndent = line.trim() === "";
    if (!mayIndent) inList = LIST_ITEM.test(line) || (inList && /^\s/.test(line));
    return line;
  };
  return markdown.split("\n").map(blankLine).join("\n");
}

export function blankCode(markdown: string): string {
  return blankCodeBlocks(markdown).replace(INLINE_CODE, blank);
}
