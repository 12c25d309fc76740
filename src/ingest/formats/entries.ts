import { FIELD_READERS, InvalidValue, type RawValue } from "../../entry/field-readers.ts";
import { FIELD_NAMES } from "../../entry/fields.ts";
import { type Fields, fieldsOf, firstText, isFields, parseJson } from "../../text/json.ts";
import { toLf } from "../../text/lines.ts";
import type { Content } from "../content.ts";
import type { Findings, Link, Proposal, ProposedFields } from "../proposal.ts";
import { unreadable } from "../refusals.ts";

/** Where an entry goes, and which secrets it may hold, are never a file's to say. */
const READ_FIELDS = FIELD_NAMES.filter((name) => name !== "scope" && name !== "accepted");
const HINT = 'Give each entry as a JSON object such as {"title": "…", "body": "…"}.';

/** JSON Lines of entries, a JSON list of them, or the document of `engram list --json --full`. */
export function read(content: Content): Findings {
  const { name } = content.source;
  const document = parseJson(content.text());
  const { results, entry, nextOffset } = fieldsOf(document);
  const isOneLine = isFields(document) && !results && !entry && !content.text().trim().includes("\n");
  const listed = document === undefined || isOneLine ? undefined : [results ?? entry ?? document].flat();
  const values =
    listed ??
    toLf(content.text())
      .split("\n")
      .map((line) => (line.trim() ? (parseJson(line) ?? false) : undefined));

  const proposals = values.flatMap((value, at): Proposal[] => {
    if (value === undefined) return [];
    const where = `${listed ? "entry" : "line"} ${at + 1}`;
    if (!isFields(value)) throw unreadable(name, `${where} is not a JSON object`, HINT);
    if (results && !("body" in value))
      throw unreadable(name, `${where} has no body`, "Export with `engram list --json --full`.");
    try {
      const fields = proposedFields(value);
      const locator = listed ? undefined : { unit: "line" as const, from: at + 1, to: at + 1 };
      return [{ key: fields.id ?? firstText(value.path, fields.title, fields.body), fields, locator, links: [] }];
    } catch (error) {
      throw error instanceof InvalidValue ? unreadable(name, `in ${where}, ${error.message}`, HINT) : error;
    }
  });

  const ids = new Set(proposals.map(({ fields }) => fields.id));
  for (const proposal of proposals) {
    const { supersedes, related = [] } = proposal.fields;
    const links = related.map((key): Link => ({ relation: "related", key }));
    if (supersedes) links.push({ relation: "supersedes", key: supersedes });
    proposal.links = links.filter(({ key }) => ids.has(key));
  }
  return { proposals, warnings: typeof nextOffset === "number" ? ["This is one page of a longer list."] : [] };
}

function proposedFields(record: Fields): ProposedFields {
  const body = record.body ?? "";
  if (typeof body !== "string") throw new InvalidValue("body must be text");
  const fields: Partial<ProposedFields> = {};
  for (const name of READ_FIELDS) {
    const raw = rawValue(record[name]);
    try {
      if (raw !== undefined) Object.assign(fields, { [name]: FIELD_READERS[name](raw) });
    } catch (error) {
      throw error instanceof InvalidValue ? new InvalidValue(`${name} ${error.message}`) : error;
    }
  }
  if (!fields.title && !body.trim()) throw new InvalidValue("there is neither a title nor a body");
  return { title: "", type: "note", tags: [], ...fields, pinned: fields.pinned || undefined, body };
}

function rawValue(value: unknown): RawValue {
  if (Array.isArray(value)) return value.map(rawValue);
  if (isFields(value)) return new Map(Object.entries(value).map(([name, each]) => [name, rawValue(each)]));
  return value === null || value === undefined || value === "" ? undefined : String(value);
}
