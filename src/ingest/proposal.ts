import type { Entry } from "../entry/schema.ts";
import type { Summary } from "./transcripts/summary.ts";

/** Both ends are included. A time is in seconds into a recording, and a date in milliseconds since 1970. */
export interface Locator {
  unit: "line" | "page" | "paragraph" | "time" | "date";
  from: number;
  to: number;
}

export interface Link {
  relation: "supersedes" | "supersededBy" | "related" | "previous" | "next";
  /** The name of another source. Without it, the same source. */
  source?: string;
  /** Without it, the first proposal of that source. */
  key?: string;
}

export type ProposedFields = Pick<Entry, "title" | "body" | "type" | "tags"> &
  Partial<Omit<Entry, "scope" | "accepted">>;

export interface Proposal {
  /** Tells this piece from the others of its source, and outlasts edits. */
  key: string;
  fields: ProposedFields;
  locator?: Locator;
  /** Instruction files only: the piece with its heading, as offsets into `readTextFile(path).text`. */
  range?: { start: number; end: number };
  links: Link[];
}

/** What a reader makes of a source. */
export interface Findings {
  proposals: Proposal[];
  /** Why there are no proposals. */
  skipped?: string;
  /** What was left out of a source that was otherwise read. */
  warnings?: string[];
  /** Transcripts only. */
  summary?: Summary;
}

/** The key of a source that is read as one entry, and of a longer one's opening. */
export const OPENING_KEY = "opening";

export function describeLocator({ unit, from, to }: Locator): string {
  if (unit === "time") return `${clockTime(from)}-${clockTime(to)}`;
  if (unit === "date") return `${[...new Set([from, to].map(utcMinute))].join(" to ")} UTC`;
  return from === to ? `${unit} ${from}` : `${unit}s ${from}-${to}`;
}

export function utcMinute(date: number): string {
  return new Date(date).toISOString().slice(0, 16).replace("T", " ");
}

export function clockTime(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Makes repeated keys distinct by counting them. */
export function withDistinctKeys(proposals: Proposal[]): Proposal[] {
  const seen = new Map<string, number>();
  return proposals.map((proposal) => {
    const count = (seen.get(proposal.key) ?? 0) + 1;
    seen.set(proposal.key, count);
    return count === 1 ? proposal : { ...proposal, key: `${proposal.key}\n${count}` };
  });
}

/** Links each section to its neighbours. */
export function chained(sections: Proposal[]): Proposal[] {
  return withDistinctKeys(sections).map((section, at, all) => {
    const [previous, next] = [all[at - 1], all[at + 1]];
    const links = [...section.links];
    if (previous) links.push({ relation: "previous", key: previous.key });
    if (next) links.push({ relation: "next", key: next.key });
    return { ...section, links };
  });
}
