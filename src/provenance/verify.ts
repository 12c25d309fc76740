import { hash as digestOf } from "node:crypto";
import { isTorn } from "./append.ts";
import { linesOf } from "./lines.ts";
import { claimedHead, follows, HASH_KEY, type Head, START } from "./link.ts";

const TORN_LIMIT = 100;
const ENDING_LENGTH = HASH_KEY.length + 64 + 2;

interface BadReceipt {
  line: number;
  /** The number that the receipt on this line should have. */
  seq: number;
  cause: "unreadable" | "changed" | "out-of-place" | "unlinked";
  message: string;
}

export interface ChainReport {
  ok: boolean;
  /** The last receipt up to which the chain holds. Its `seq` is the number of good receipts. */
  head: Head;
  bad?: BadReceipt;
  /** Crashes while writing, with the lines of the first hundred. They lose a receipt but do not break the chain. */
  torn: { count: number; lines: number[] };
}

/** Checks every receipt against its hash and the one before, stopping at the first bad one. */
export function verifyChain(path: string, onReceipt?: (head: Head) => void): ChainReport {
  const torn: ChainReport["torn"] = { count: 0, lines: [] };
  let head = START;
  let number = 0;
  for (const line of linesOf(path, "forwards")) {
    number++;
    if (line.bytes.length === 0) continue;
    const text = line.bytes.toString("latin1");
    const hash = provenHash(text, line.bytes);
    const good = hash !== undefined && follows(text, head);
    if (!good && !isTorn(line)) return { ok: false, head, torn, bad: diagnose(text, hash, number, head.seq + 1) };
    if ((!good || text.includes('","kind":"torn"')) && ++torn.count <= TORN_LIMIT) torn.lines.push(number);
    if (!good) break;
    head = { seq: head.seq + 1, hash };
    onReceipt?.(head);
  }
  return { ok: true, head, torn };
}

/** The line's hash, when that is the hash of its content. `line` has one character for each byte. */
function provenHash(line: string, bytes: Uint8Array): string | undefined {
  const covered = line.length - ENDING_LENGTH;
  if (covered < 0) return undefined;
  const digest = digestOf("sha256", bytes.subarray(0, covered));
  return line.slice(covered) === `${HASH_KEY}${digest}"}` ? digest : undefined;
}

function diagnose(text: string, hash: string | undefined, line: number, seq: number): BadReceipt {
  const bad = (cause: BadReceipt["cause"], what: string): BadReceipt => ({
    line,
    seq,
    cause,
    message: `Line ${line} ${what}.`,
  });
  const claimed = claimedHead(text);
  if (!claimed) return bad("unreadable", `should hold receipt ${seq}, and is not a receipt in UTF-8`);
  if (!hash) return bad("changed", `holds receipt ${seq}, which was changed after it was written`);
  if (claimed.seq !== seq) {
    return bad("out-of-place", `holds receipt ${claimed.seq} in place of ${seq}: one was removed, added or moved`);
  }
  return bad("unlinked", `holds receipt ${seq}, which does not follow the one before: one of the two was replaced`);
}
