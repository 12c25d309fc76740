import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import PostalMime, { type Address } from "postal-mime";
import { decodeText } from "../../text/decode.ts";
import { toLf } from "../../text/lines.ts";
import type { Content } from "../content.ts";
import { convertedProposals } from "../markdown/document.ts";
import { isoDate } from "../markdown/header.ts";
import { withSourceLines } from "../markdown/locate.ts";
import type { Findings } from "../proposal.ts";
import { unreadable } from "../refusals.ts";

export async function read(content: Content): Promise<Findings> {
  const { name } = content.source;
  const decoded = decodeText(content.bytes());
  const mail = await PostalMime.parse(decoded === undefined ? content.bytes() : toLf(decoded).trimStart());
  if (!mail.from && !mail.subject) throw unreadable(name, "it has no mail headers", "Save the message as .eml.");
  if (mail.attachments.some(({ mimeType }) => /pgp-encrypted|pkcs7-mime/.test(mimeType))) {
    throw unreadable(name, "it is encrypted", "Save a decrypted copy.");
  }
  const text =
    mail.text?.trim() || (await import("../markdown/from-html.ts")).markdownFromHtml(mail.html ?? "").markdown;
  const attached = mail.attachments.map(({ filename, mimeType }) => filename ?? mimeType).join(", ");
  const headers = {
    From: people([mail.from ?? []].flat()),
    To: people(mail.to),
    Cc: people(mail.cc),
    Attachments: attached,
  };
  const lines = Object.entries(headers).flatMap(([label, value]) => (value ? `- ${label}: ${value}` : []));
  const title = repaired(mail.subject ?? content.stem);
  if ([title, text, ...lines].some((part) => part.includes("\ufffd")) && !decoded?.includes("\ufffd")) {
    throw unreadable(name, "its bytes are not valid in the encoding that it declares", "Save the message again.");
  }
  const fields = { title, type: "note" as const, tags: ["email"], created: isoDate(mail.date ?? "") };
  return {
    proposals: withSourceLines(
      convertedProposals(repaired(`${text}\n\n${lines.join("\n")}`), fields, { markdown: false }),
      content.bytes().toString("latin1"),
    ),
    warnings: attached ? [`Attachments are not read: ${attached}.`] : [],
  };
}

function people(addresses: Address[] = []): string {
  return addresses.map(({ name, address }) => [name, address && `<${address}>`].filter(Boolean).join(" ")).join(", ");
}

/** Node 20 decodes the quotes, dashes and euro sign of Windows-1252 as control characters. */
function repaired(text: string): string {
  return text.replace(/[\u0080-\u009f]+/g, (run) => new TextDecoder("windows-1252").decode(Buffer.from(run, "latin1")));
}
