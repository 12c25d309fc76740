import { wordsOfText } from "../text/words.ts";
import {
  type Contents,
  FIELD_END,
  ITEM_END,
  letterMask,
  SEARCH_FIELDS,
  TERMS_PER_BLOCK,
  type TermBlock,
} from "./layout.ts";
import type { PieceWriter } from "./pieces.ts";
import { sequenceHash, stemOfTerm, termOf, wordOfTerm } from "./terms.ts";
import { TextTable } from "./text-table.ts";

/** Words that a typo can be repaired to: letters only. */
const SPELLING = /^[a-z\u00c0-\u06ff]{3,30}$/;
/** The most that the `lengths` column holds. */
const LONGEST_COUNTED = 0xffff;
const POSTING_WIDTH = 3;

/** Inverts the words of a segment's files into postings and a dictionary. */
export class PostingsBuilder {
  /** A word's number is its place in `terms`. */
  private readonly words = new TextTable((word) => this.addWord(word));
  /** Text repeats itself, so each distinct chunk is split once. Its number is its place in `splits`. */
  private readonly chunks = new TextTable((chunk) => this.splitChunk(chunk));
  /** For each chunk: its count of parts, its count of terms, then the terms. */
  private readonly splits: number[] = [];
  private readonly terms: string[] = [];
  private readonly hashes: number[] = [];
  private readonly fileCounts: number[] = [];
  private readonly latestPosting: number[] = [];
  /** Triples of term, file and packed counts, in the order met. */
  private postings = new Uint32Array(POSTING_WIDTH << 12);
  private used = 0;
  private sequence = new Uint32Array(0);

  /** Takes the texts of each search field. Returns their lengths in words, and the word sequence, which the next call overwrites. */
  add(file: number, fields: string[][]): { lengths: number[]; sequence: Uint32Array } {
    const firstPosting = this.used;
    const sequence: number[] = [];
    const lengths = SEARCH_FIELDS.map(({ shift, most }, field) => {
      const texts = fields[field] ?? [];
      const before = sequence.length;
      for (const text of texts) {
        this.count(this.chunks.numbersOfChunks(text), file, firstPosting, shift, most, sequence);
        sequence.push(ITEM_END);
      }
      return Math.min(LONGEST_COUNTED, sequence.push(FIELD_END) - before - texts.length - 1);
    });
    // A new typed array for every file would cost more than all the counting.
    if (sequence.length > this.sequence.length) this.sequence = new Uint32Array(sequence.length * 2);
    this.sequence.set(sequence);
    return { lengths, sequence: this.sequence.subarray(0, sequence.length) };
  }

  finish(writer: PieceWriter): Pick<Contents, "blockHeads" | "blockStarts" | "spellings"> {
    const { pairs, ends } = this.groupByTerm();
    const sorted = this.terms.toSorted();
    const postingStarts = sorted.map((term) => {
      const number = this.words.numberOf(wordOfTerm(term));
      const end = ends[number] as number;
      return writer.add(pairs.subarray(end - 2 * (this.fileCounts[number] as number), end))[0];
    });
    postingStarts.push(writer.position);

    const heads: string[] = [];
    const blockStarts: number[] = [];
    for (let at = 0; at < sorted.length; at += TERMS_PER_BLOCK) {
      const block: TermBlock = [
        sorted.slice(at, at + TERMS_PER_BLOCK),
        postingStarts.slice(at, at + TERMS_PER_BLOCK + 1),
      ];
      heads.push(sorted[at] as string);
      blockStarts.push(writer.add(JSON.stringify(block))[0]);
    }
    blockStarts.push(writer.position);
    return {
      blockHeads: writer.add(JSON.stringify(heads)),
      blockStarts: writer.add(new Uint32Array(blockStarts)),
      spellings: this.writeSpellings(writer),
    };
  }

  private count(
    chunks: number[],
    file: number,
    firstPosting: number,
    shift: number,
    most: number,
    sequence: number[],
  ): void {
    const { splits, hashes, latestPosting } = this;
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      const first = (chunks[chunk] as number) + 2;
      const partsEnd = first + (splits[first - 2] as number);
      for (let at = first, end = first + (splits[first - 1] as number); at < end; at++) {
        const term = splits[at] as number;
        if (at < partsEnd) sequence.push(hashes[term] as number);
        if ((latestPosting[term] as number) < firstPosting) this.startPosting(term, file);
        const slot = (latestPosting[term] as number) + 2;
        const counts = this.postings[slot] as number;
        if (((counts >>> shift) & most) < most) this.postings[slot] = counts + (1 << shift);
      }
    }
  }

  private splitChunk(chunk: string): number {
    const { parts, extras } = wordsOfText(chunk);
    const place = this.splits.length;
    this.splits.push(parts.length, parts.length + extras.length);
    for (const word of parts) this.splits.push(this.words.numberOf(word));
    for (const word of extras) this.splits.push(this.words.numberOf(word));
    return place;
  }

  private addWord(word: string): number {
    const term = termOf(word);
    this.hashes.push(sequenceHash(stemOfTerm(term)));
    this.fileCounts.push(0);
    this.latestPosting.push(-1);
    return this.terms.push(term) - 1;
  }

  private startPosting(term: number, file: number): void {
    if (this.used === this.postings.length) {
      const larger = new Uint32Array(this.used * 2);
      larger.set(this.postings);
      this.postings = larger;
    }
    this.postings[this.used] = term;
    this.postings[this.used + 1] = file;
    this.latestPosting[term] = this.used;
    this.fileCounts[term] = (this.fileCounts[term] as number) + 1;
    this.used += POSTING_WIDTH;
  }

  /** A counting sort, which keeps each term's files in rising order. */
  private groupByTerm(): { pairs: Uint32Array; ends: Uint32Array } {
    const { postings, used } = this;
    const pairs = new Uint32Array((used / POSTING_WIDTH) * 2);
    const ends = new Uint32Array(this.terms.length);
    let start = 0;
    for (const [term, count] of this.fileCounts.entries()) {
      ends[term] = start;
      start += 2 * count;
    }
    for (let at = 0; at < used; at += POSTING_WIDTH) {
      const term = postings[at] as number;
      const next = ends[term] as number;
      pairs[next] = postings[at + 1] as number;
      pairs[next + 1] = postings[at + 2] as number;
      ends[term] = next + 2;
    }
    return { pairs, ends };
  }

  private writeSpellings(writer: PieceWriter): Contents["spellings"] {
    const byLength: string[][] = [];
    for (const word of this.terms.map(wordOfTerm)) {
      if (!SPELLING.test(word)) continue;
      byLength[word.length] ??= [];
      byLength[word.length]?.push(word);
    }
    const spellings: Contents["spellings"] = {};
    byLength.forEach((words, length) => {
      spellings[length] = [writer.add(words.join("")), writer.add(new Uint32Array(words.map(letterMask)))];
    });
    return spellings;
  }
}
