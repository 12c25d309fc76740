import { hash } from "node:crypto";

/**
 * A receipt is one line, `{"seq":7,"prev":"…",…,"hash":"…"}`, and its hash covers every byte before `,"hash"`.
 * With those three fields in fixed places, checking a chain needs no JSON parser.
 */
export interface Head {
  seq: number;
  hash: string;
}

export const START: Head = { seq: 0, hash: "0".repeat(64) };

const HASH_KEY = ',"hash":"';
const ENDING_LENGTH = HASH_KEY.length + 64 + 2;
const SHAPE = /^\{"seq":(\d{1,15}),"prev":"[0-9a-f]{64}",.*,"hash":"([0-9a-f]{64})"\}$/s;

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

export function linkAfter(head: Head, fields: Record<string, unknown>): Head & { line: string } {
  const seq = head.seq + 1;
  const covered = JSON.stringify({ seq, prev: head.hash, ...fields }).slice(0, -1);
  const digest = sha256(covered);
  return { seq, hash: digest, line: `${covered}${HASH_KEY}${digest}"}` };
}

/** The number and hash that a line claims, when it has the shape of a whole receipt. */
export function claimedHead(line: string): Head | undefined {
  const [, seq, digest] = SHAPE.exec(line) ?? [];
  return digest ? { seq: Number(seq), hash: digest } : undefined;
}

/** The line's hash, when that is the hash of its content. `line` has one character for each byte. */
export function provenHash(line: string, bytes: Uint8Array): string | undefined {
  const covered = line.length - ENDING_LENGTH;
  if (covered < 0) return undefined;
  const digest = sha256(bytes.subarray(0, covered));
  return line.slice(covered) === `${HASH_KEY}${digest}"}` ? digest : undefined;
}

export function follows(line: string, head: Head): boolean {
  const opening = `{"seq":${head.seq + 1},"prev":"${head.hash}",`;
  return line.slice(0, opening.length) === opening;
}
