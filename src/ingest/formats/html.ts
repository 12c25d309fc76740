import { TextDecoder } from "@exodus/bytes/encoding.js";
import { decodeText } from "../../text/decode.ts";
import { type Content, refuseLarger } from "../content.ts";
import { INGEST_LIMITS } from "../limits.ts";
import { convertedProposals } from "../markdown/document.ts";
import { markdownFromHtml } from "../markdown/from-html.ts";
import { withSourceLines } from "../markdown/locate.ts";
import { withoutOwnText } from "../own-text.ts";
import type { Findings } from "../proposal.ts";

const CHARSET = /charset=["']?(?!utf)([\w-]+)/i;

export function read(content: Content): Findings {
  refuseLarger(content, INGEST_LIMITS.htmlBytes);
  const { source, stem } = content;
  const html = textOf(content);
  const { title, markdown } = markdownFromHtml(withoutOwnText(html), source.kind === "url" ? source.name : undefined);
  const proposals = convertedProposals(markdown, { title: title || stem, type: "note", tags: [] });
  return {
    proposals: withSourceLines(proposals, html),
    skipped: "the page holds no text, perhaps because a script builds it",
  };
}

/** Unlike other text, a page can declare its encoding. */
function textOf(content: Content): string {
  const bytes = content.bytes();
  const charset = CHARSET.exec(`${content.mediaType} ${bytes.toString("latin1", 0, 2048)}`)?.[1];
  return decodeText(bytes) === undefined && charset
    ? new TextDecoder(charset, { fatal: true }).decode(bytes)
    : content.text();
}
