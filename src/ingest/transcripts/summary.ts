import { isAbsolute, sep } from "node:path";
import { pathWithin } from "../../store/project-path.ts";
import { oneLine } from "../../text/printable.ts";
import { withoutOwnText } from "../own-text.ts";
import type { ProposedFields } from "../proposal.ts";
import { clip, leadOf } from "../titles.ts";
import { detached, type Turn, typedText } from "./turn.ts";

/** How many items each list keeps, and how many bytes of each. */
const BOUNDS = {
  asks: { items: 30, bytes: 400 },
  files: { items: 60, bytes: 400 },
  commands: { items: 40, bytes: 240 },
  outcomes: { items: 8, bytes: 1200 },
} as const;
const ACKNOWLEDGEMENT = /^(?:y|yes|no|ok|okay|thanks|thank you|continue|go on|go ahead|hi|hello)\W*$/i;

type ListName = keyof typeof BOUNDS;
export const LIST_NAMES = Object.keys(BOUNDS) as ListName[];

/** A conversation in brief. It is plain JSON, and stays under 60 KB of text however long the conversation. */
export interface Summary extends Record<ListName, string[]> {
  /** How many items each list has lost from its middle. */
  dropped: Record<ListName, number>;
  /** Whether the last outcome answers the last ask, so that a later reply replaces it. */
  answered: boolean;
  started?: string;
  ended?: string;
}

export function emptySummary(): Summary {
  const dropped = { asks: 0, files: 0, commands: 0, outcomes: 0 };
  return { asks: [], files: [], commands: [], outcomes: [], dropped, answered: false };
}

export function itemsOf(summary: Summary): string[] {
  return LIST_NAMES.flatMap((name) => summary[name]);
}

/** Updates the summary in place. Hosts repeat records, and a repeat changes nothing. */
export function addTurn(summary: Summary, turn: Turn): void {
  if (turn.time) {
    summary.started ??= turn.time;
    summary.ended = turn.time;
  }
  for (const file of turn.files ?? []) keep(summary, "files", file);
  for (const command of turn.commands ?? []) keep(summary, "commands", command);
  const text = turn.role === "user" ? typedText(turn.text) : withoutOwnText(turn.text).trim();
  if (!text) return;
  if (turn.role === "user") {
    if (!ACKNOWLEDGEMENT.test(text) && keep(summary, "asks", text)) summary.answered = false;
    return;
  }
  if (summary.answered) summary.outcomes.pop();
  summary.answered = keep(summary, "outcomes", text);
}

/** The journal entry, not yet redacted, with files named from `root`. Undefined until something was asked. */
export function journalFields(summary: Summary, root?: string): ProposedFields | undefined {
  const [first] = summary.asks;
  if (first === undefined) return undefined;
  const section = (heading: string, name: ListName, show = (item: string) => item) => {
    const lines = summary[name].map((item) => `- ${show(item)}`);
    if (summary.dropped[name] > 0) lines.splice(BOUNDS[name].items / 2, 0, `- (${summary.dropped[name]} more)`);
    return lines.length > 0 ? `## ${heading}\n\n${lines.join("\n")}` : [];
  };
  const sections = [
    section("Asked", "asks"),
    section("Files changed", "files", (file) => code(fromRoot(file, root))),
    section("Commands", "commands", code),
    section("Outcome", "outcomes"),
  ];
  return { title: leadOf(first) || "Conversation", body: sections.flat().join("\n\n"), type: "note", tags: [] };
}

/** A full list keeps its start, which says what the conversation was for, and its end. */
function keep(summary: Summary, name: ListName, text: string): boolean {
  const { items, bytes } = BOUNDS[name];
  const item = detached(oneLine(clip(text, bytes)));
  const list = summary[name];
  if (list.includes(item)) return false;
  if (list.push(item) > items) {
    list.splice(items / 2, 1);
    summary.dropped[name]++;
  }
  return true;
}

function fromRoot(file: string, root?: string): string {
  return root && isAbsolute(file) ? (pathWithin(root, file) ?? file) : file.replaceAll(sep, "/");
}

function code(text: string): string {
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}
