import { isUtf8 } from "node:buffer";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import PostalMime, { type Address } from "postal-mime";
import { toLf } from "../../text/lines.ts";
import type { Content } from "../content.ts";
import { convertedProposals } from "../markdown/document.ts";
import { isoDate } from "../markdown/header.ts";
import { withSourceLines } from "../markdown/locate.ts";
import type { Findings } from "../proposal.ts";
import { notAsDeclared, unreadable } from "../refusals.ts";

const CHARACTERS_TRIED = 20;

export async function read(content: Content): Promise<Findings> {
  const { name } = content.source;
  // Each part declares its own encoding, so the parser takes bytes. A byte-order mark is an editor's, for the whole file.
  const bytes = getBOMEncoding(content.bytes()) ? Buffer.from(content.text()) : content.bytes();
  const raw = bytes.toString("latin1");
  const mail = await PostalMime.parse(Buffer.from(toLf(raw).trimStart(), "latin1"));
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
  const title = mail.subject ?? content.stem;
  if ([title, text, ...lines].some((part) => part.includes("\ufffd")) && !bytes.includes("\ufffd")) {
    throw notAsDeclared(name);
  }
  if (showsUtf8AsLatin(bytes, text)) {
    throw unreadable(name, "it is UTF-8, but declares another encoding", "Change its charset to utf-8.");
  }
  const fields = { title, type: "note" as const, tags: ["email"], created: isoDate(mail.date ?? "") };
  return {
    proposals: withSourceLines(convertedProposals(`${text}\n\n${lines.join("\n")}`, fields, { markdown: false }), raw),
    warnings: attached ? [`Attachments are not read: ${attached}.`] : [],
  };
}

/** Any byte is valid Latin-1 or ASCII to the parser, so such a label gives "CafÃ©" and no error. */
function showsUtf8AsLatin(bytes: Buffer, text: string): boolean {
  if (!isUtf8(bytes)) return false;
  const characters = [...new Set(bytes.toString().match(/[^\0-\x7f]/gu))].slice(0, CHARACTERS_TRIED);
  const latin = new TextDecoder("windows-1252");
  return characters.some((each) => !text.includes(each) && text.includes(latin.decode(Buffer.from(each))));
}

function people(addresses: Address[] = []): string {
  return addresses.map(({ name, address }) => [name, address && `<${address}>`].filter(Boolean).join(" ")).join(", ");
}
