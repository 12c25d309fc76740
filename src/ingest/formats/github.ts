import { type Fields, fieldsOf, firstText, objectsOf, parseJson } from "../../text/json.ts";
import type { Content } from "../content.ts";
import { threadProposals } from "../markdown/document.ts";
import { isoDate } from "../markdown/header.ts";
import type { Findings, Proposal } from "../proposal.ts";
import { unreadable } from "../refusals.ts";

/** What `gh issue view --json` and `gh pr view --json` print, or a list of those. */
export function read(content: Content): Findings {
  const document = parseJson(content.text());
  if (document === undefined) throw unreadable(content.source.name, "it is not valid JSON", "Export it again.");
  const threads = objectsOf([document].flat());
  if (threads.length === 0 || !threads.every((thread) => firstText(thread.title))) {
    const hint =
      "Export it with `gh issue view N --json number,title,body,author,comments,labels,state,url,createdAt`.";
    throw unreadable(content.source.name, "it is not the JSON of an issue or pull request with a title", hint);
  }
  return { proposals: threads.flatMap(proposalsOf) };
}

function proposalsOf(thread: Fields): Proposal[] {
  const url = firstText(thread.url);
  const isPull = url.includes("/pull/") || ["headRefName", "mergedAt", "reviews"].some((name) => name in thread);
  const number = thread.number ?? /\d+$/.exec(url)?.[0];
  const kind = isPull ? "pull request" : "issue";
  const state = firstText(thread.state).toLowerCase();
  const facts = Object.entries({ Author: loginOf(thread), State: state, URL: url });
  const replies = [...objectsOf(thread.comments), ...objectsOf(thread.reviews)]
    .filter((reply) => firstText(reply.body).trim() && !reply.isMinimized)
    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)))
    .map((reply) => {
      const about = [
        loginOf(reply),
        timeOf(reply).slice(0, 10),
        firstText(reply.state).toLowerCase().replace("_", " "),
      ];
      const text = `## ${about.filter(Boolean).join(", ")}\n\n${firstText(reply.body)}`;
      return { text, date: Date.parse(timeOf(reply)) };
    });
  const about = facts.flatMap(([label, value]) => (value ? `- ${label}: ${value}` : [])).join("\n");
  const title = firstText(thread.title) + (number ? ` (${kind} #${number})` : "");
  const fields = {
    title,
    type: !isPull && state !== "closed" ? ("issue" as const) : ("note" as const),
    tags: objectsOf(thread.labels).map((label) => firstText(label.name)),
    created: isoDate(firstText(thread.createdAt)),
  };
  const opening = `${firstText(thread.body)}\n\n${about}`.trim() || (replies.length > 0 ? "" : title);
  const messages = [{ text: opening, date: Date.parse(timeOf(thread)) }, ...replies];
  return threadProposals(messages, fields, { key: `${number ?? title} `, titled: false });
}

function loginOf({ author }: Fields): string {
  return firstText(fieldsOf(author).login);
}

function timeOf(reply: Fields): string {
  return firstText(reply.createdAt, reply.submittedAt);
}
