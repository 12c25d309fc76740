import { readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { LIMITS } from "../../entry/fields.ts";
import type { Content } from "../content.ts";
import { type DocumentFields, documentProposals } from "../markdown/document.ts";
import { Header, isoDate } from "../markdown/header.ts";
import { bodyOf, outlineOf, piecesOf } from "../markdown/outline.ts";
import type { Findings, Link } from "../proposal.ts";
import { type FileSource, fileSource } from "../source.ts";

/** A record's context and decision belong together, so only a very long one is divided. */
const WHOLE_RECORD = 40_000;
const NUMBERING = /^(?:(?:ADR[- ]?\d+|0\d+)\s*[-–—.:]?|\d+(?:\s+[-–—]|[-–—.:](?=\s)|[.:](?!\d)))\s*/i;
/** A bare number may count something ("replaces 2 cron jobs"), so it names a record only if padded or last in its clause. */
const NUMBER_NAMED = /^\W*(?:ADR\W*|#|(?=0\d|\d+ ?(?:[,.](?!\d)|[;:)\]]|$)))(\d+)/i;
const RECORD_NUMBER = /^(?:adr[-_]?)?(\d+)[-_].*\.md$/i;
const FILE_LINK = /\]\(<?([^():#<>\n]{1,400}\.md)[^()\n]{0,400}\)/gi;
const PARTLY = /\b(?:partly|partially|in part)\b/i;
const LINEAGE = /\b(?:(super[sc]ee?ded|replaced)[-_* ]{0,3}by|super[sc]edes|replaces)\b(.*)/gi;

/** An architecture decision record, in Nygard's form or MADR's. */
export function read(content: Content): Findings {
  const { source, stem } = content;
  const header = new Header(content.text());
  const outline = outlineOf(content.text(), { from: header.end });
  if (/(?:^|[-_])template$/i.test(stem) && !/^0*[1-9]/.test(stem))
    return { proposals: [], skipped: "it is a template" };

  const pieces = piecesOf(outline, WHOLE_RECORD);
  const under = (heading: RegExp) =>
    bodyOf(outline, pieces.find(({ headings }) => heading.test(headings.at(-1) ?? ""))?.blocks ?? []);
  const preamble = under(/^$/);
  const declared = header.text("status");
  const standing = (declared ?? (under(/^status:?$/i) || labelled(preamble, "status"))).replace(/[*~]/g, "").trim();
  const heading = header.text("title") ?? outline.title ?? stem.replace(/[-_]/g, " ");
  const number = RECORD_NUMBER.exec(`${stem}.md`)?.[1];
  const lineage =
    source.kind === "file" ? lineageIn(`${standing}\n${header.rest()}\n${preamble}\n${under(/^links$/i)}`, source) : [];
  const fields: DocumentFields = {
    title: heading.replace(NUMBERING, ""),
    type: "decision",
    status: statusOf(standing),
    tags: ["adr", ...header.list("tags"), ...(/^(?:proposed|pending|draft)/i.test(standing) ? ["proposed"] : [])],
    aliases: [...header.list("aliases"), ...(number ? [`ADR-${number}`] : []), stem],
    created: header.date("date", "created") ?? isoDate(labelled(preamble, "date") || under(/^date$/i)),
  };
  // These place a page in a site's menu.
  header.list("parent", "nav_order", "layout");
  const appendix = [declared && `- status: ${declared}`, header.rest()].filter(Boolean).join("\n");
  const proposals = documentProposals(outline, fields, { appendix, whole: WHOLE_RECORD });

  const mentioned = source.kind === "file" ? linkedRecords(outline.text, source) : [];
  const related = mentioned.filter((name) => name !== source.name && !lineage.some((link) => link.source === name));
  proposals[0]?.links.push(...lineage, ...related.map((name): Link => ({ relation: "related", source: name })));
  return { proposals };
}

function labelled(text: string, label: string): string {
  return new RegExp(String.raw`^[-*| ]{0,6}${label}[* ]{0,4}[:|][* ]*([^|\n]*)`, "im").exec(text)?.[1] ?? "";
}

function statusOf(standing: string): DocumentFields["status"] {
  const lines = standing.split("\n").filter((line) => !PARTLY.test(line));
  if (lines.some((line) => /^\W*super[sc]ee?ded\b|\b(?:super[sc]ee?ded|replaced) by\b/i.test(line)))
    return "superseded";
  return lines.some((line) => /^\W*(?:deprecated|rejected|withdrawn|obsolete)\b/i.test(line)) ? "archived" : undefined;
}

/** A record that is replaced only in part still holds, so that is no lineage. */
function lineageIn(text: string, source: FileSource): Link[] {
  const lines = text.split("\n").filter((line) => !PARTLY.test(line));
  const links = Array.from(lines.join("\n").matchAll(LINEAGE))
    .slice(0, LIMITS.listItems)
    .flatMap(([, passive, rest = ""]) => {
      const linked = linkedRecords(rest, source);
      const names = linked.length > 0 ? linked : numberedRecord(rest, source);
      return names.map((name): Link => ({ relation: passive ? "supersededBy" : "supersedes", source: name }));
    });
  return [...new Map(links.map((link) => [link.source, link])).values()];
}

function linkedRecords(text: string, { path, root }: FileSource): string[] {
  const paths = Array.from(text.matchAll(FILE_LINK), ([, target = ""]) =>
    resolve(dirname(path), percentDecoded(target)),
  );
  return [...new Set(paths)]
    .filter((each) => RECORD_NUMBER.test(basename(each)))
    .map((each) => fileSource(each, root).name);
}

function numberedRecord(text: string, { path, root }: FileSource): string[] {
  const number = Number(NUMBER_NAMED.exec(text.trim())?.[1]);
  const file = readdirSync(dirname(path)).find((name) => Number(RECORD_NUMBER.exec(name)?.[1]) === number);
  return file ? [fileSource(resolve(dirname(path), file), root).name] : [];
}
