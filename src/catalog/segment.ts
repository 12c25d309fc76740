import { STAMP_WIDTH } from "../store/listing.ts";
import {
  COLUMNS,
  type Column,
  type ColumnName,
  type Contents,
  type Facets,
  FILE_PIECES,
  NAMES_PER_RUN,
  type Summary,
  type TermBlock,
} from "./layout.ts";
import { CacheDamaged, PieceReader, type Place } from "./pieces.ts";

export interface TermPlace {
  term: string;
  place: Place;
}

/** Enough for what one answer shows, which asks for each several times. */
const REMEMBERED_SUMMARIES = 1000;

/** One immutable cache file: all that reads need to know about some files, numbered from 0 in name order. */
export class Segment {
  readonly contents: Contents;
  readonly nameRuns: string[];
  readonly stamps: Float64Array;
  /** Undefined for a segment that lives only in memory. */
  readonly path: string | undefined;
  private readonly reader: PieceReader;
  private readonly blocks = new Map<number, TermBlock>();
  private readonly splitRuns: string[][] = [];
  private readonly summaries = new Map<number, Summary>();
  private pieceStarts?: Uint32Array;
  private dictionary?: { heads: string[]; starts: Uint32Array };

  constructor(source: string | Uint8Array) {
    this.path = typeof source === "string" ? source : undefined;
    this.reader = new PieceReader(source);
    try {
      this.contents = this.reader.contents();
      // Damage to these two shows as files that no longer match, which are then indexed again.
      this.nameRuns = this.reader.text(this.contents.names, false).split("\0\0");
      const { buffer, byteOffset, length } = this.reader.bytes(this.contents.stamps, false);
      this.stamps = new Float64Array(buffer, byteOffset, length >> 3);
      if (this.nameRuns.length !== Math.ceil(this.contents.files / NAMES_PER_RUN)) throw new CacheDamaged();
      if (this.stamps.length !== this.contents.files * STAMP_WIDTH) throw new CacheDamaged();
    } catch (error) {
      this.reader.close();
      throw error;
    }
  }

  name(file: number): string {
    const run = Math.floor(file / NAMES_PER_RUN);
    this.splitRuns[run] ??= (this.nameRuns[run] as string).split("\0");
    return this.splitRuns[run][file % NAMES_PER_RUN] ?? "";
  }

  ids(): string[] {
    return this.reader.text(this.contents.ids).split("\n");
  }

  column(name: ColumnName): Column {
    const { kind, width } = COLUMNS[name];
    const { buffer, byteOffset } = this.reader.bytes(this.contents.columns[name]);
    return new kind(buffer, byteOffset, this.contents.files * width);
  }

  facet<Name extends keyof Facets>(name: Name): [file: number, value: Facets[Name]][] {
    const place = this.contents.facets[name];
    return place ? this.reader.json(place) : [];
  }

  tags(): { names: string[]; uses: Uint32Array } {
    return { names: this.reader.json(this.contents.tagNames), uses: this.reader.integers(this.contents.tagUses) };
  }

  summary(file: number): Summary {
    const known = this.summaries.get(file);
    if (known) return known;
    const summary = this.reader.json<Summary>(this.placeOf(file, "summary"));
    if (this.summaries.size === REMEMBERED_SUMMARIES) this.summaries.clear();
    this.summaries.set(file, summary);
    return summary;
  }

  body(file: number): string {
    return this.reader.text(this.placeOf(file, "body"));
  }

  sequence(file: number): Uint32Array {
    return this.reader.integers(this.placeOf(file, "sequence"));
  }

  /** The terms from `from` up to, but not including, `to`. */
  terms(from: string, to: string): TermPlace[] {
    this.dictionary ??= {
      heads: this.reader.json(this.contents.blockHeads),
      starts: this.reader.integers(this.contents.blockStarts),
    };
    const { heads, starts } = this.dictionary;
    const found: TermPlace[] = [];
    const [firstBlock, endBlock] = [Math.max(0, countBelow(heads, from) - 1), countBelow(heads, to)];
    for (let number = firstBlock; number < endBlock; number++) {
      const block = this.blocks.get(number) ?? this.reader.json<TermBlock>(placeAt(starts, number));
      this.blocks.set(number, block);
      const [terms, postingStarts] = block;
      for (let at = countBelow(terms, from), end = countBelow(terms, to); at < end; at++) {
        found.push({ term: terms[at] as string, place: placeAt(postingStarts, at) });
      }
    }
    return found;
  }

  /** Pairs of a file and the term's packed counts in it, by rising file. */
  postings(place: Place): Uint32Array {
    return this.reader.integers(place);
  }

  spellings(length: number): { words: string; masks: Uint32Array } | undefined {
    const places = this.contents.spellings[length];
    return places && { words: this.reader.text(places[0]), masks: this.reader.integers(places[1]) };
  }

  close(): void {
    this.reader.close();
  }

  private placeOf(file: number, piece: (typeof FILE_PIECES)[number]): Place {
    this.pieceStarts ??= this.reader.integers(this.contents.pieceStarts);
    return placeAt(this.pieceStarts, file * FILE_PIECES.length + FILE_PIECES.indexOf(piece));
  }
}

function placeAt(starts: ArrayLike<number>, position: number): Place {
  return [starts[position] as number, starts[position + 1] as number];
}

function countBelow(sorted: string[], value: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
