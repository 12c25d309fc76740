// A backtick before a marker shows a document that only mentions it.
const OPENING = /(?<!`)(?:<engram-memory>|<!-- engram:begin -->)/g;
const FRAME_END = "</engram-memory>";
const BLOCK_END = "<!-- engram:end -->";
const FRAME_START = /^\s*Recorded notes, /;

/** What `--slim` leaves in place of the sections that it cuts. */
export const SLIM_POINTER =
  "More of this project's rules are kept by engram: run `engram context`, or read `.engram/engrams/`.";

/** Stands for each character of engram's own text. No source's text holds it. */
export const MASK = "\0";

/** Masks what engram injected or installed, leaving every offset and line number as it was. */
export function maskOwnText(given: string): string {
  if (!given.includes("engram")) return given;
  const text = given.replaceAll(SLIM_POINTER, MASK.repeat(SLIM_POINTER.length));
  const lastEnd = { [FRAME_END]: text.lastIndexOf(FRAME_END), [BLOCK_END]: text.lastIndexOf(BLOCK_END) };
  let masked = "";
  let copied = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    if (index < copied) continue;
    const closing = opening.startsWith("<!--") ? BLOCK_END : FRAME_END;
    let end = index + opening.length;
    if (lastEnd[closing] > index) end = text.indexOf(closing, index) + closing.length;
    // A host may cut a long delivery short.
    else if (FRAME_START.test(text.slice(end, end + 30))) end = text.length;
    masked += text.slice(copied, index) + text.slice(index, end).replace(/[^\r\n]+/g, (run) => MASK.repeat(run.length));
    copied = end;
  }
  return masked + text.slice(copied);
}

export function unmasked(text: string): string {
  return text.includes(MASK) ? text.replace(/\0[\0\r\n]*\0|\0/g, "") : text;
}

export function withoutOwnText(text: string): string {
  return unmasked(maskOwnText(text));
}
