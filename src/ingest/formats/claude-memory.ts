import type { EntryType } from "../../entry/fields.ts";
import { fieldsOf, firstText } from "../../text/json.ts";
import type { Content } from "../content.ts";
import { documentProposals } from "../markdown/document.ts";
import { Header } from "../markdown/header.ts";
import { outlineOf } from "../markdown/outline.ts";
import type { Findings } from "../proposal.ts";

const TYPE_BY_KIND = new Map<string, EntryType>([
  ["user", "preference"],
  ["feedback", "preference"],
  ["project", "context"],
  ["reference", "fact"],
]);

/** One file of Claude Code's memory folder, which holds one fact. */
export function read(content: Content): Findings {
  const header = new Header(content.text());
  const outline = outlineOf(content.text(), { from: header.end });
  const kind =
    header.take(["metadata"], (value) => firstText(fieldsOf(value).type) || undefined) ?? header.text("type");
  const names = [outline.title, header.text("name"), content.stem].flatMap((name) => name || []);
  const title = header.text("description") ?? names[0] ?? "";
  const type = TYPE_BY_KIND.get(kind?.toLowerCase() ?? "") ?? "note";
  const fields = { title, type, tags: header.list("tags"), aliases: names.filter((name) => name !== title) };
  return { proposals: documentProposals(outline, fields, { appendix: header.rest() }) };
}
