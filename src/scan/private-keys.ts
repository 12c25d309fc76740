import { matchesOf, type Span } from "./spans.ts";

const MARKER =
  /-{4,5} ?BEGIN (?:[A-Z\d]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)? ?-{4,5}|PuTTY-User-Key-File-\d: [\w-]{1,40}/g;
const BREAK = String.raw`(?:[\s>"',]|\\[nr]){0,200}`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment|Encryption|Public-Lines|Private-\w{3,5}): [^\r\n\\]{0,200}`;
const END = String.raw`-{4,5} ?END [A-Z\d ]{1,60}-{4,5}`;
const BODY_LINE = new RegExp(
  String.raw`${BREAK}(?:(${END})|${HEADER}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]{1,15}(?=${BREAK}(?:=\S{4}${BREAK})?(?:${END}|Private-)))`,
  "y",
);

/** A private-key marker with as much of the key as follows it, so that a key cut short is still found and redacted. */
export function findPrivateKeys(text: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const { 0: marker, index: start } of matchesOf(MARKER, text)) {
    if (start < end) continue;
    end = BODY_LINE.lastIndex = start + marker.length;
    for (let line = BODY_LINE.exec(text); line; line = line[1] ? null : BODY_LINE.exec(text)) end = BODY_LINE.lastIndex;
    spans.push({ rule: "private-key-block", start, end });
  }
  return spans;
}
