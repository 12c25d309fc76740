import { closeSync, fdatasyncSync, mkdirSync, openSync, truncateSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Line, linesOf } from "./lines.ts";
import { claimedHead, type Head, linkAfter, START } from "./link.ts";
import { type Circumstances, type ReceiptEvent, recordedFields } from "./receipt.ts";

/**
 * Adds a batch to the chain at `path` with one write, and gives the new head. The caller holds the chain's lock.
 * A line that a crash left unfinished gives way to a `torn` receipt, so the file stays valid JSON Lines.
 */
export function appendReceipts(path: string, events: ReceiptEvent[], circumstances: Circumstances): Head {
  let { head, last } = readTail(path);
  if (events.length === 0) return head;
  const torn = last && isTorn(last) ? last : undefined;
  const batch: ReceiptEvent[] = torn ? [{ kind: "torn", bytes: torn.bytes.length }, ...events] : events;
  let text = last && !last.finished && !torn ? "\n" : "";
  for (const event of batch) {
    const { line, ...next } = linkAfter(head, recordedFields(event, circumstances));
    text += `${line}\n`;
    head = next;
  }
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (torn) truncateSync(path, torn.offset);
  const descriptor = openSync(path, "a", 0o600);
  try {
    writeFileSync(descriptor, text);
    // A hook does not keep its host waiting for the disk. The next write flushes its receipts too.
    if (events.some(({ kind }) => kind === "write")) fdatasyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  return head;
}

/** A damaged line that has its line end or its hash was not cut by a crash, and stays for `verify` to name. */
export function isTorn({ bytes, finished }: Line): boolean {
  return !finished && !/"hash":"[0-9a-f]{64}"./.test(bytes.toString("latin1"));
}

function readTail(path: string): { head: Head; last?: Line } {
  let last: Line | undefined;
  for (const line of linesOf(path, "backwards")) {
    last ??= line;
    const head = claimedHead(line.bytes.toString("latin1"));
    if (head) return { head, last };
  }
  return { head: START, last };
}
