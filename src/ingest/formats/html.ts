import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { type Content, refuseLarger } from "../content.ts";
import { INGEST_LIMITS } from "../limits.ts";
import { convertedProposals } from "../markdown/document.ts";
import { markdownFromHtml } from "../markdown/from-html.ts";
import { withSourceLines } from "../markdown/locate.ts";
import { withoutOwnText } from "../own-text.ts";
import type { Findings } from "../proposal.ts";
import { notAsDeclared, unreadable } from "../refusals.ts";

const CHARSET = /(?:^|<meta\s)[^<>]*?charset ?= ?["']?([\w-]+)/i;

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

/** Unlike other text, a page can declare its encoding. As in a browser, a byte-order mark wins, and then the server. */
function textOf(content: Content): string {
  const { source, mediaType = "" } = content;
  const bytes = content.bytes();
  const label = CHARSET.exec(`${mediaType}>${bytes.toString("latin1", 0, 2048)}`)?.[1] ?? "";
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(label) ?? "utf-8";
  if (encoding.startsWith("utf-")) return content.text();
  if (isUtf8(bytes) && !isAscii(bytes)) {
    throw unreadable(source.name, `it is UTF-8, but declares ${label}`, "Change its charset to utf-8.");
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw notAsDeclared(source.name);
  }
}
