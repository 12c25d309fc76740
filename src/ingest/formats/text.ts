import type { Content } from "../content.ts";
import { documentProposals } from "../markdown/document.ts";
import { bodyOf, outlineOf } from "../markdown/outline.ts";
import type { Findings } from "../proposal.ts";
import { joinTitles, leadOf } from "../titles.ts";

export function read(content: Content): Findings {
  const outline = outlineOf(content.text(), { markdown: false });
  const lead = leadOf(bodyOf(outline, outline.blocks.slice(0, 1)).replace(/\n[-=]{3}[\s\S]*/, ""));
  const title = joinTitles([content.stem.replace(/[-_]/g, " "), lead]);
  return { proposals: documentProposals(outline, { title, type: "note", tags: [] }) };
}
