import { endsChunk } from "../text/words.ts";

const SLOT_WIDTH = 3;
/** By UTF-8 byte. The few delimiters beyond ASCII stay inside a chunk, for whoever learns it to split at. */
const ENDS_CHUNK = Uint8Array.from({ length: 256 }, (_, code) => Number(code < 128 && endsChunk(code)));

/**
 * Splits texts into chunks, and remembers a number for each distinct one. It knows a chunk by two hashes made
 * while scanning: cutting out every chunk to look it up in a Map took a quarter of the time of indexing.
 */
export class ChunkTable {
  /** Triples of two hashes and the remembered number plus one. */
  private slots = new Int32Array(SLOT_WIDTH << 12);
  private size = 0;
  /** Random, so that no file can be written to crowd one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;
  private readonly learn: (chunk: string) => number;

  constructor(learn: (chunk: string) => number) {
    this.learn = learn;
  }

  /** The number of each chunk of `text`, in order. */
  numbersOf(text: string): number[] {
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
        first = Math.imul(first ^ code, 0x01000193);
        second = Math.imul((second << 5) | (second >>> 27), 0x9e3779b1) ^ code;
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
