// Loading node:crypto would be a quarter of the time that a blocking hook adds to Node's start.
import { sha256 } from "@noble/hashes/sha2";

/**
 * A receipt is one line, `{"seq":7,"prev":"…",…,"hash":"…"}`, and its hash covers every byte before `,"hash"`.
 * With those three fields in fixed places, checking a chain needs no JSON parser.
 */
export interface Head {
  seq: number;
  hash: string;
}

export const START: Head = { seq: 0, hash: "0".repeat(64) };

export const HASH_KEY = ',"hash":"';
const SHAPE = /^\{"seq":(\d{1,15}),"prev":"[0-9a-f]{64}",.*,"hash":"([0-9a-f]{64})"\}$/s;

export function linkAfter(head: Head, fields: Record<string, unknown>): Head & { line: string } {
  const seq = head.seq + 1;
  const covered = JSON.stringify({ seq, prev: head.hash, ...fields }).slice(0, -1);
  const digest = Buffer.from(sha256(Buffer.from(covered))).toString("hex");
  return { seq, hash: digest, line: `${covered}${HASH_KEY}${digest}"}` };
}

/** The number and hash that a line claims, when it has the shape of a whole receipt. */
export function claimedHead(line: string): Head | undefined {
  const [, seq, digest] = SHAPE.exec(line) ?? [];
  return digest ? { seq: Number(seq), hash: digest } : undefined;
}

export function follows(line: string, head: Head): boolean {
  const opening = `{"seq":${head.seq + 1},"prev":"${head.hash}",`;
  return line.slice(0, opening.length) === opening;
}
