import { firstBytes } from "../text/shorten.ts";

const FIELD_BYTES = 256;

/** Who and where, the same for every receipt of a batch. */
export interface Circumstances {
  /** Milliseconds. */
  time: number;
  author?: string;
  host?: string;
  conversation?: string;
  /** The commit that was checked out. */
  commit?: string;
}

export type ReceiptEvent =
  /** `before` and `after` are content hashes; a new entry has no `before`, and a removed one no `after`. */
  | {
      kind: "write";
      operation: string;
      entry: string;
      scope?: string;
      before?: string;
      after?: string;
      author?: string;
    }
  | { kind: "ingest"; source: string; sourceHash?: string; added?: number; skipped?: number; failed?: number }
  /** `subject` is the verdict's, never the command itself. */
  | { kind: "guard"; rule: string; action: string; tool?: string; subject?: string }
  | { kind: "tool"; tool: string; inputHash?: string }
  | { kind: "conversation-start" }
  | { kind: "conversation-end" }
  /** Stands where a crash left `bytes` of an unfinished line. */
  | { kind: "torn"; bytes: number };

export type ReceiptKind = ReceiptEvent["kind"];

export type Receipt = ReceiptEvent &
  Omit<Circumstances, "time"> & {
    /** Counts from 1. */
    seq: number;
    /** The hash of the receipt before. */
    prev: string;
    time: string;
    hash: string;
  };

const FIELDS: { [Kind in ReceiptKind]: (keyof (ReceiptEvent & { kind: Kind }))[] } = {
  write: ["operation", "entry", "scope", "before", "after"],
  ingest: ["source", "sourceHash", "added", "skipped", "failed"],
  guard: ["rule", "action", "tool", "subject"],
  tool: ["tool", "inputHash"],
  "conversation-start": [],
  "conversation-end": [],
  torn: ["bytes"],
};

export const RECEIPT_KINDS = Object.keys(FIELDS) as ReceiptKind[];

/** What is recorded of an event: only the fields of its kind, each short, so that no body can slip in. */
export function recordedFields(event: ReceiptEvent, { time, ...who }: Circumstances): Record<string, unknown> {
  const given: Record<string, unknown> = { ...who, ...event };
  const names = [...FIELDS[event.kind], "author", "host", "conversation", "commit"];
  const fields = names.map((name) => {
    const value = given[name];
    if (typeof value !== "string") return [name, typeof value === "number" ? value : undefined];
    return [name, bounded(name === "source" ? withoutCredentials(value) : value)];
  });
  return { kind: event.kind, time: new Date(time).toISOString(), ...Object.fromEntries(fields) };
}

function bounded(text: string): string {
  return Buffer.byteLength(text) > FIELD_BYTES ? `${firstBytes(text, FIELD_BYTES - 3)}…` : text;
}

/** A URL's user, password, query and fragment are where tokens travel. */
function withoutCredentials(source: string): string {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(source) ? source.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "") : source;
}
