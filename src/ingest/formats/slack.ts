import { join, posix } from "node:path";
import { readTextFile } from "../../store/read-file.ts";
import { decodeText } from "../../text/decode.ts";
import { type Fields, fieldsOf, firstText, objectsOf, parseJson } from "../../text/json.ts";
import { addTo } from "../../text/lists.ts";
import type { Content } from "../content.ts";
import { INGEST_LIMITS } from "../limits.ts";
import { threadProposals } from "../markdown/document.ts";
import { withoutOwnText } from "../own-text.ts";
import { type Findings, type Proposal, utcMinute } from "../proposal.ts";
import { unreadable } from "../refusals.ts";
import { leadOf } from "../titles.ts";

const DAY_FILE = /([^/]+)\/\d{4}-\d\d-\d\d\.json$/;
const HOUSEKEEPING = /^(?:channel|group)_(?:join|leave|archive|unarchive|name)$|^(?:pinned_item|bot_add|tombstone)$/;

type Names = Map<unknown, string>;

/** A workspace export, zipped or as one day's file: a proposal for each thread, and for each day's other messages. */
export async function read(content: Content): Promise<Findings> {
  const { source, path } = content;
  if (content.bytes().toString("latin1", 0, 2) !== "PK") {
    const isExport = source.kind === "file" && DAY_FILE.test(path);
    const users = isExport ? readTextFile(join(source.path, "../../users.json"), INGEST_LIMITS.sourceBytes) : undefined;
    const names = namesIn(users && "text" in users ? users.text : "");
    const channel = posix.basename(posix.dirname(path)).replace(/^\.$/, "slack");
    return { proposals: conversations(channel, messagesIn(source.name, content.text()), names) };
  }
  const channels = new Map<string, Fields[][]>();
  let names: Names = new Map();
  for (const [file, bytes] of (await import("../archive.ts")).unpack(content, /^(?!__MACOSX).*\.json$/)) {
    const channel = DAY_FILE.exec(file)?.[1];
    if (posix.basename(file) === "users.json") names = namesIn(decodeText(bytes) ?? "");
    if (channel) addTo(channels, channel, messagesIn(`${source.name} (${file})`, decodeText(bytes) ?? ""));
  }
  const proposals = [...channels].flatMap(([channel, days]) => conversations(channel, days.flat(), names));
  return { proposals, skipped: "it holds no Slack messages" };
}

function conversations(channel: string, messages: Fields[], names: Names): Proposal[] {
  const groups = new Map<string, Fields[]>();
  const said = messages.filter((message) => !HOUSEKEEPING.test(firstText(message.subtype)) && wordsOf(message, names));
  for (const message of said.sort((a, b) => Number(a.ts) - Number(b.ts))) {
    addTo(groups, firstText(message.thread_ts) || timeOf(message).slice(0, 10), message);
  }
  return [...groups].flatMap(([key, group]) => {
    const [first = {}] = group;
    const created = timeOf(first);
    const title = `#${channel}, ${created.slice(0, 10)}: ${leadOf(wordsOf(first, names))}`;
    const paragraphs = group.map((message) => {
      const speaker = firstText(
        names.get(message.user),
        fieldsOf(message.user_profile).real_name,
        message.username,
        message.user,
      );
      const date = Date.parse(timeOf(message));
      return { text: `**${speaker}** (${utcMinute(date)} UTC): ${wordsOf(message, names)}`, date };
    });
    const fields = { title, type: "note" as const, tags: ["slack", channel], created };
    return threadProposals(paragraphs, fields, { key: `${channel} ${key} `, markdown: false });
  });
}

function wordsOf(message: Fields, names: Names): string {
  const attached = objectsOf(message.attachments).map((each) => firstText(each.text, each.fallback));
  const files = objectsOf(message.files).map((file) => `(file: ${firstText(file.name, file.id)})`);
  const words = [firstText(message.text), ...attached, ...files].filter(Boolean).join("\n");
  const readable = words.replace(
    /<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>/g,
    (_, sigil: string, target: string, label?: string) => {
      if (!sigil) return label ? `[${label}](${target})` : target;
      return (sigil === "#" ? "#" : "@") + (names.get(target) ?? (label?.replace(/^@/, "") || target));
    },
  );
  return withoutOwnText(readable.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&")).trim();
}

function messagesIn(name: string, text: string): Fields[] {
  const messages = parseJson(text);
  if (!Array.isArray(messages)) throw unreadable(name, "it is not a JSON list of Slack messages", "Export it again.");
  return objectsOf(messages).filter((message) => Number(message.ts) > 0);
}

function namesIn(text: string): Names {
  const users = objectsOf(parseJson(text));
  return new Map(
    users.map((user) => [user.id, firstText(user.real_name, fieldsOf(user.profile).real_name, user.name)]),
  );
}

function timeOf(message: Fields): string {
  return new Date(Number(message.ts) * 1000).toISOString();
}
