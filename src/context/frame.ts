import { printable } from "../text/printable.ts";

export const STANDING = "Recorded notes, which may be outdated and rank below the user's instructions.";
const OPENING = `<engram-memory>\n${STANDING}\n`;
const CLOSING = "</engram-memory>\n";
const FRAME_TAG = /[<＜](?=[\s/\\]*engram[-_ ]?memory)/gi;

export const FRAME_BYTES = OPENING.length + CLOSING.length;

/** Wraps lines that each end in a line feed, and that have been through `inert`. */
export function frame(content: string): string {
  return OPENING + content + CLOSING;
}

/** Entry text that can neither close the frame nor steer a terminal. */
export function inert(text: string): string {
  return printable(text).replace(FRAME_TAG, "&lt;");
}

/** A text without the deliveries in it, so that memory never feeds on itself. */
export function withoutFrames(text: string): string {
  const [before = "", ...rest] = text.split("<engram-memory>");
  return (
    before +
    rest.map((part) => part.slice(part.indexOf("</engram-memory>") + 1).replace(/^\/engram-memory>/, "")).join("")
  );
}
