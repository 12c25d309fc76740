const encoder = new TextEncoder();

/** The longest start of `text` that fits in `bytes` of UTF-8, never splitting a character. */
export function firstBytes(text: string, bytes: number): string {
  const { read } = encoder.encodeInto(text, new Uint8Array(Math.max(0, bytes)));
  return text.slice(0, read);
}

/** `text` within `bytes`, cut at a word where one is near, with an ellipsis to show the cut. */
export function shorten(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const start = firstBytes(text, bytes - Buffer.byteLength("…"));
  const space = start.lastIndexOf(" ");
  return `${(space > start.length - 20 && space > 0 ? start.slice(0, space) : start).trimEnd()}…`;
}
