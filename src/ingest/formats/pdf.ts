import { extractText, getDocumentProxy } from "unpdf";
import { fieldsOf, firstText } from "../../text/json.ts";
import type { Content } from "../content.ts";
import { INGEST_LIMITS } from "../limits.ts";
import { passageProposals, WHOLE_DOCUMENT } from "../markdown/document.ts";
import { maskOwnText, unmasked } from "../own-text.ts";
import type { Findings, Locator } from "../proposal.ts";
import { tooLarge, unreadable } from "../refusals.ts";
import { joinTitles, leadOf } from "../titles.ts";

const PLACEHOLDER_TITLE = /^(?:untitled|\(anonymous\)|microsoft word - .*|.*\.(?:docx?|dvi|pdf))$/i;
const PAGE_BREAK = "\r";

export async function read(content: Content): Promise<Findings> {
  const { pages, stated } = await extract(content);
  const blank = pages.flatMap((text, at) => (text ? [] : at + 1));
  if (blank.length === pages.length) {
    const hint = "Add a text layer with an OCR tool such as ocrmypdf.";
    throw unreadable(content.source.name, "it is a scanned PDF, with no text", hint);
  }
  const lead = leadOf(pages.find(Boolean)?.split("\n")[0] ?? "");
  const title = stated && !PLACEHOLDER_TITLE.test(stated) ? stated : joinTitles([content.stem, lead]);
  const whole = pages.join("\n\n");
  const span = (from: number, to: number): Locator => ({ unit: "page", from, to });
  const passages =
    whole.length <= WHOLE_DOCUMENT
      ? [{ key: "page 1", text: whole, title, locator: span(1, pages.length) }]
      : withWholeSentences(pages).map((text, at) => ({
          key: `page ${at + 1}`,
          text,
          title: `${title} (page ${at + 1})`,
          locator: span(at + 1, at + 1),
        }));
  return {
    proposals: passageProposals(passages, { title, type: "note", tags: [] }),
    warnings: blank.length > 0 ? [`These pages hold no text, and may be scans: ${blank.join(", ")}.`] : [],
  };
}

async function extract(content: Content): Promise<{ pages: string[]; stated: string }> {
  const { name } = content.source;
  // The library empties the array that it is given, and prints its warnings to standard output.
  const options = { verbosity: 0, isEvalSupported: false };
  const pdf = await getDocumentProxy(new Uint8Array(content.bytes()), options).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? unreadable(name, "it is encrypted", "Save a copy without a password.")
      : error;
  });
  try {
    if (pdf.numPages > INGEST_LIMITS.pdfPages) throw tooLarge(name, `it has more than ${INGEST_LIMITS.pdfPages} pages`);
    const { text } = await extractText(pdf);
    const masked = maskOwnText(text.map((page) => page.replace(/[\0\r]/g, "")).join(PAGE_BREAK));
    const pages = masked.split(PAGE_BREAK).map((page) => unmasked(page).trim());
    return { pages, stated: firstText(fieldsOf((await pdf.getMetadata()).info).Title).trim() };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** A sentence that runs over a page break stays with the page that it began on. */
function withWholeSentences(pages: string[]): string[] {
  const joined = [...pages];
  for (let at = 1; at < joined.length; at++) {
    const [before = "", page = ""] = joined.slice(at - 1, at + 1);
    const [rest] = /^[a-z][\s\S]{0,500}?[.!?](?=\s|$)/.exec(page) ?? [];
    if (rest && /[^.!?]$/.test(before)) joined.splice(at - 1, 2, `${before}\n${rest}`, page.slice(rest.length).trim());
  }
  return joined;
}
