import { STATUSES, TYPES } from "../../entry/fields.ts";
import type { Content } from "../content.ts";
import { type DocumentFields, documentProposals } from "../markdown/document.ts";
import { Header, isoDate } from "../markdown/header.ts";
import { bodyOf, type Outline, outlineOf } from "../markdown/outline.ts";
import { type Findings, OPENING_KEY } from "../proposal.ts";
import { leadOf } from "../titles.ts";

const INLINE_TAG = /(?<=^|\s)#(?![\da-f]{3}(?:[\da-f]{3})?\b)(\p{L}[\p{L}\p{N}_/-]*)/giu;
const TEMPLATE_FOLDER = /(?:^|\/)_?templates\//i;
/** An Obsidian view of other notes, which says nothing itself. */
const EMBEDDED_VIEWS = /!\[\[[^[\]#]*\.base(?:#[^[\]]*)?\]\]/g;

/** A Markdown note, as in a docs folder or an Obsidian vault. */
export function read(content: Content): Findings {
  const { source, stem } = content;
  if (source.kind === "file" && TEMPLATE_FOLDER.test(source.walked ?? ""))
    return { proposals: [], skipped: "it is a template" };
  const header = new Header(content.text());
  const outline = outlineOf(content.text(), { from: header.end });
  const title = header.text("title") || outline.title || stem || leadOf(bodyOf(outline, outline.blocks.slice(0, 1)));
  // Wikilinks name a note by its file.
  const otherNames = [outline.title, /^(?:readme|index)$/i.test(stem) ? "" : stem].flatMap((name) => name || []);
  const fields: DocumentFields = {
    title,
    type: header.take(["type"], oneOf(TYPES)) ?? "note",
    status: header.take(["status"], oneOf(STATUSES)),
    tags: [...header.list("tags", "tag").flatMap((tag) => tag.split(/ (?=#)/)), ...new Set(inlineTags(outline))],
    aliases: [
      ...header.list("aliases", "alias"),
      ...otherNames.filter((name) => name.toLowerCase() !== title.toLowerCase()),
    ],
    appliesTo: header.list("appliesto"),
    created: header.date("created", "date") ?? isoDate(/^\d{4}-\d\d-\d\d/.exec(stem)?.[0] ?? ""),
  };
  const appendix = header.rest();
  const prose = outline.blocks
    .filter((block) => !block.heading)
    .map(({ start, end }) => outline.text.slice(start, end));
  if (!appendix && prose.length > 0 && prose.every((text) => text.replace(EMBEDDED_VIEWS, "").trim() === "")) {
    return { proposals: [], skipped: "it only embeds views of other notes" };
  }
  const proposals = documentProposals(outline, fields, { appendix });
  if (proposals.length > 0 || !outline.title) return { proposals };
  return { proposals: [{ key: OPENING_KEY, fields: { ...fields, body: "" }, links: [] }] };
}

function oneOf<Choice extends string>(choices: readonly Choice[]): (value: unknown) => Choice | undefined {
  return (value) => choices.find((choice) => typeof value === "string" && choice === value.toLowerCase());
}

function inlineTags({ text, blocks }: Outline): string[] {
  return blocks.flatMap(({ kind, start, end }) => {
    const prose = kind === "text" || kind === "item" ? text.slice(start, end) : "";
    if (!prose.includes("#")) return [];
    return Array.from(prose.replace(/`[^`]*`/g, "``").matchAll(INLINE_TAG), ([, tag = ""]) => tag);
  });
}
