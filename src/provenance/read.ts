import { fieldsOf, parseJson } from "../text/json.ts";
import { linesOf } from "./lines.ts";
import type { Receipt, ReceiptKind } from "./receipt.ts";

export interface ReceiptFilter {
  kinds?: ReceiptKind[];
  /** A full entry id. */
  entry?: string;
  conversation?: string;
  /** Milliseconds, both inclusive. */
  since?: number;
  until?: number;
  /** Called with the byte offset of each line that is met and is no receipt. */
  onUnreadable?: (offset: number) => void;
}

/** Streams the matching receipts, oldest first. It does not check the chain. */
export function readReceipts(path: string, filter: ReceiptFilter = {}): Generator<Receipt> {
  return matching(path, filter, "forwards");
}

/** The last `count` matching receipts, oldest first, read from the end of the file. */
export function lastReceipts(path: string, count: number, filter: ReceiptFilter = {}): Receipt[] {
  const receipts: Receipt[] = [];
  for (const receipt of count > 0 ? matching(path, filter, "backwards") : []) {
    if (receipts.push(receipt) >= count) break;
  }
  return receipts.reverse();
}

function* matching(path: string, filter: ReceiptFilter, direction: "forwards" | "backwards"): Generator<Receipt> {
  for (const { bytes, offset } of linesOf(path, direction)) {
    if (bytes.length === 0) continue;
    const receipt = parseReceipt(bytes.toString());
    if (!receipt) filter.onUnreadable?.(offset);
    else if (passes(receipt, filter)) yield receipt;
  }
}

function parseReceipt(line: string): Receipt | undefined {
  const receipt = parseJson(line);
  const { seq, kind, time, hash } = fieldsOf(receipt);
  const isReceipt = typeof seq === "number" && [kind, time, hash].every((value) => typeof value === "string");
  return isReceipt ? (receipt as Receipt) : undefined;
}

function passes(receipt: Receipt, { kinds, entry, conversation, since, until }: ReceiptFilter): boolean {
  return (
    (!kinds || kinds.includes(receipt.kind)) &&
    (entry === undefined || (receipt.kind === "write" && receipt.entry === entry)) &&
    (conversation === undefined || receipt.conversation === conversation) &&
    (since === undefined || Date.parse(receipt.time) >= since) &&
    (until === undefined || Date.parse(receipt.time) <= until)
  );
}
