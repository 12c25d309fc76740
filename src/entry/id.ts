import { encodeTime, monotonicFactory } from "ulid";

const nextUlid = monotonicFactory();

export function newId(now: number): string {
  return nextUlid(now).toLowerCase();
}

const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

/** A ULID whose random part is taken from a hex hash, so that the same input gives the same id everywhere. */
export function derivedId(time: number, hash: string): string {
  const random = [...Buffer.from(hash, "hex").subarray(0, 16)].map((byte) => DIGITS[byte % DIGITS.length]);
  return encodeTime(Math.max(0, time)).toLowerCase() + random.join("");
}
