/** FNV-1a over UTF-16 units. It keys lookups only; node:crypto would cost a read 6 ms to load. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** Sixteen hex digits that can stand for `text` in a file name. */
export function nameHash(text: string): string {
  const first = hash32(text);
  const second = hash32([...text].reverse().join(""), first);
  return [first, second].map((half) => half.toString(16).padStart(8, "0")).join("");
}

/** As wide a hash as a number holds, for telling many texts apart. */
export function hash53(...texts: string[]): number {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (const text of texts) {
    // Four bytes a step, padded with zeros: every body passes through here while indexing.
    const bytes = Buffer.from(`${text}\0\0\0\0`);
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at + 4 <= bytes.length; at += 4) {
      low = Math.imul(((low << 15) | (low >>> 17)) ^ words.getInt32(at, true), 0x85ebca6b);
      high = Math.imul(((high << 13) | (high >>> 19)) ^ low, 0x9e3779b1);
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
