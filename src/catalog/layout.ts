import type { Problem } from "../entry/problem.ts";
import type { Fields } from "../entry/schema.ts";
import type { Callout } from "../text/callouts.ts";
import { hash32 } from "../text/hash.ts";
import type { Place } from "./pieces.ts";

/** Raise it with any change to what a segment holds, including how files are parsed, scanned or split into words. */
export const CACHE_FORMAT = 13;

/** The `state` column holds a place in this list plus one, or `NO_ENTRY` for a file that cannot be read. */
export const STATES = ["active", "superseded", "archived", "expired"] as const;
export type State = (typeof STATES)[number];
export const NO_ENTRY = 0;
export const stateCode = (state: State): number => STATES.indexOf(state) + 1;

/** Lists and digests show this much of the end of an id. */
export const SHORT_ID_LENGTH = 8;
export const idTailHash = (id: string): number => hash32(id.slice(-SHORT_ID_LENGTH));

/** The searched fields. A posting packs a term's count in each into one integer. */
export const SEARCH_FIELDS = [
  { name: "title", shift: 0, most: 15 },
  { name: "tag", shift: 4, most: 15 },
  { name: "alias", shift: 8, most: 15 },
  { name: "type", shift: 12, most: 1 },
  { name: "body", shift: 13, most: 65_535 },
] as const;

export type SearchField = (typeof SEARCH_FIELDS)[number]["name"];

/** The bits of a packed count that belong to one field, or to all. */
export function fieldBits(name: SearchField | undefined): number {
  const field = SEARCH_FIELDS.find((each) => each.name === name);
  return field ? field.most << field.shift : -1;
}

/** Numbers kept for every file, so that filtering and ordering read no entry. */
export const COLUMNS = {
  state: { kind: Uint8Array, width: 1 },
  pinned: { kind: Uint8Array, width: 1 },
  type: { kind: Uint8Array, width: 1 },
  importance: { kind: Uint8Array, width: 1 },
  updated: { kind: Float64Array, width: 1 },
  idTail: { kind: Uint32Array, width: 1 },
  /** The `idTail` of the entry that it supersedes, or 0. */
  supersedesTail: { kind: Uint32Array, width: 1 },
  titleHash: { kind: Uint32Array, width: 1 },
  /** Of the title, aliases, tags and body: the key of the entry's vectors. */
  textHash: { kind: Float64Array, width: 1 },
  titleKey: { kind: Uint32Array, width: 1 },
  fileKey: { kind: Uint32Array, width: 1 },
  lengths: { kind: Uint16Array, width: SEARCH_FIELDS.length },
} as const;

export type ColumnName = keyof typeof COLUMNS;
export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** Fields that few entries have, each kept as a list of the entries that do. */
export const FACET_FIELDS = [
  "supersedes",
  "reviewAfter",
  "appliesTo",
  "triggers",
  "anchors",
  "guard",
  "task",
  "sourcePart",
  "aliases",
  "related",
] as const;

export type Facets = Required<Pick<Fields, (typeof FACET_FIELDS)[number]>> & {
  /** In milliseconds, as every read compares it with the time. */
  expires: number;
  problem: Problem;
  suspicion: Suspicion;
  /** The source of an entry that was ingested from a file that some host loads by itself. */
  instructionFile: string;
  /** The distinct targets of the body's wikilinks, as written. */
  wikilinks: string[];
  callouts: Callout[];
};

/** The scan rules that an entry tripped, and the hash of its text, which is what a person can trust. */
export interface Suspicion {
  rules: string[];
  hash: string;
}

export interface Summary extends Fields {
  gist: string;
}

/** Names are kept in runs of this many, each joined by one NUL and parted from the next by two. */
export const NAMES_PER_RUN = 128;

/** Each file has these pieces, in this order. */
export const FILE_PIECES = ["summary", "body", "sequence"] as const;

/** In a sequence of stem hashes, these end a field and an item of a list. */
export const FIELD_END = 0;
export const ITEM_END = 1;

/** A term is its stem, then this mark and the word if that differs, so one range holds a stem's every form. */
export const FORM_MARK = "\u0001";
export const TERMS_PER_BLOCK = 96;
export type TermBlock = [terms: string[], postingStarts: number[]];

export interface Contents {
  files: number;
  /** The sum of the `lengths` column for each field. */
  totalLengths: number[];
  names: Place;
  stamps: Place;
  ids: Place;
  pieceStarts: Place;
  columns: Record<ColumnName, Place>;
  facets: Partial<Record<keyof Facets, Place>>;
  tagNames: Place;
  /** Pairs of a file and the position of one of its tags in `tagNames`. */
  tagUses: Place;
  blockHeads: Place;
  blockStarts: Place;
  /** By word length: the words joined, and the letters of each as a bit mask. */
  spellings: Record<number, [words: Place, masks: Place]>;
}

export function letterMask(word: string): number {
  let mask = 0;
  for (let at = 0; at < word.length; at++) mask |= 1 << word.charCodeAt(at);
  return mask;
}
