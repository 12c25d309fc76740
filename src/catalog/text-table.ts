import { endsChunk } from "../text/words.ts";

const SLOT_WIDTH = 3;
/** By UTF-8 byte. The few delimiters beyond ASCII stay inside a chunk, for whoever learns it to split at. */
const ENDS_CHUNK = Uint8Array.from({ length: 256 }, (_, code) => Number(code < 128 && endsChunk(code)));

/**
 * Remembers a number for each distinct text, which it knows by two hashes. A Map is several times slower here: it needs
 * each chunk cut out as a string, and text without spaces is nearly all new strings.
 */
export class TextTable {
  /** Triples of two hashes and the remembered number plus one. */
  private slots = new Int32Array(SLOT_WIDTH << 12);
  private size = 0;
  /** Random, so that no file can be written to crowd one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;
  private readonly learn: (text: string) => number;

  constructor(learn: (text: string) => number) {
    this.learn = learn;
  }

  numberOf(text: string): number {
    let first = this.seed;
    let second = 0;
    for (let at = 0; at < text.length; at++) {
      first = mixFirst(first, text.charCodeAt(at));
      second = mixSecond(second, text.charCodeAt(at));
    }
    const known = this.slots[this.slotOf(first, second) + 2] as number;
    return known > 0 ? known - 1 : this.add(first, second, this.learn(text));
  }

  /** The number of each chunk of `text`, in order. It hashes bytes, so a table is asked only in this way or the other. */
  numbersOfChunks(text: string): number[] {
    // Bytes are read several times faster than the characters of a string that was cut from another.
    const bytes = Buffer.from(text);
    const { length } = bytes;
    const numbers: number[] = [];
    for (let at = 0; at < length; at++) {
      const start = at;
      let first = this.seed;
      let second = 0;
      for (; at < length; at++) {
        const code = bytes[at] as number;
        if (ENDS_CHUNK[code] === 1) break;
        first = mixFirst(first, code);
        second = mixSecond(second, code);
      }
      if (at === start) continue;
      const known = this.slots[this.slotOf(first, second) + 2] as number;
      numbers.push(known > 0 ? known - 1 : this.add(first, second, this.learn(bytes.toString("utf8", start, at))));
    }
    return numbers;
  }

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    const mask = ((slots.length / SLOT_WIDTH) | 0) - 1;
    for (let place = (first ^ (first >>> 15)) & mask; ; place = (place + 1) & mask) {
      const slot = place * SLOT_WIDTH;
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  private add(first: number, second: number, number: number): number {
    const old = this.slots;
    if (++this.size * 2 * SLOT_WIDTH > old.length) {
      this.slots = new Int32Array(old.length * 4);
      for (let slot = 0; slot < old.length; slot += SLOT_WIDTH) {
        if (old[slot + 2] !== 0) this.put(old[slot] as number, old[slot + 1] as number, old[slot + 2] as number);
      }
    }
    this.put(first, second, number + 1);
    return number;
  }

  private put(first: number, second: number, value: number): void {
    const slot = this.slotOf(first, second);
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = value;
  }
}

function mixFirst(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function mixSecond(hash: number, code: number): number {
  return Math.imul((hash << 5) | (hash >>> 27), 0x9e3779b1) ^ code;
}
