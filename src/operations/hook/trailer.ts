import { frame, inert } from "../../context/frame.ts";
import { oneLine } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import { recentWork, uncommittedEntries } from "./git-lines.ts";
import { lastConversation, waitingProposals } from "./private-lines.ts";
import type { Turn } from "./turn.ts";
import { upkeepDue } from "./upkeep-line.ts";

/** With the digest and the frame, this stays under the 9,000 bytes that every host passes on whole. */
const TRAILER_BYTES = 850;
const LINE_BYTES = 320;
const WAIT_MS = 700;

/** Each gives one line, or nothing. They run at once; the earlier ones get the room. */
const LINES: ((turn: Turn, digested: Promise<unknown>) => Promise<string | undefined>)[] = [
  recentWork,
  uncommittedEntries,
  lastConversation,
  waitingProposals,
  upkeepDue,
];

/** What changes between conversations, kept apart from the digest. A line that fails or is slow is left out. */
export async function trailer(turn: Turn, digested: Promise<unknown>): Promise<string> {
  const found: (string | undefined)[] = [];
  const all = LINES.map(async (line, position) => {
    found[position] = await line(turn, digested);
  });
  const settled = Promise.allSettled(all);
  await digested.catch(() => undefined);
  await new Promise((done) => {
    const timer = setTimeout(done, WAIT_MS);
    settled.then(() => done(clearTimeout(timer)));
  });
  let text = "";
  for (const line of found) {
    const longer = line ? `${text}${shorten(inert(oneLine(line)), LINE_BYTES)}\n` : text;
    if (Buffer.byteLength(longer) <= TRAILER_BYTES) text = longer;
  }
  return text && frame(text);
}
