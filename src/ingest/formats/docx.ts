import { zipSync } from "fflate";
import mammoth from "mammoth";
import { unpack } from "../archive.ts";
import type { Content } from "../content.ts";
import { blocksOf } from "../markdown/blocks.ts";
import { convertedProposals } from "../markdown/document.ts";
import { markdownFromHtml } from "../markdown/from-html.ts";
import type { Findings, Locator } from "../proposal.ts";
import { unreadable } from "../refusals.ts";

/** The container of an old .doc file, which Word also uses for an encrypted .docx. */
const COMPOUND_FILE = "d0cf11e0";

export async function read(content: Content): Promise<Findings> {
  if (content.bytes().toString("hex", 0, 4) === COMPOUND_FILE) {
    throw unreadable(
      content.source.name,
      "it is encrypted, or an old .doc file",
      "Save it as .docx without a password.",
    );
  }
  // Packed again, so that mammoth only sees what has passed the limit.
  const parts = zipSync(Object.fromEntries(unpack(content, /\.(?:xml|rels)$/i)), { level: 0 });
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(parts) },
    {
      styleMap: [
        "r[style-name='Verbatim Char'] => code",
        "p[style-name='Title'] => h1:fresh",
        "p[style-name='Source Code'] => pre:separator('\\n')",
      ],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const { markdown } = markdownFromHtml(html.replace(/<pre>.*?<\/pre>/gs, (code) => code.replaceAll("<br />", "\n")));
  const locate = paragraphLocator(markdown);
  return { proposals: convertedProposals(markdown, { title: content.stem, type: "note", tags: [] }, { locate }) };
}

/** A DOCX has no pages until it is laid out, and only Word notes where they last broke. */
function paragraphLocator(markdown: string): (lines: Locator) => Locator {
  const numbers: number[] = [];
  for (const [at, { lastLine }] of blocksOf(markdown).entries())
    while (numbers.length <= lastLine) numbers.push(at + 1);
  return ({ from, to }) => ({ unit: "paragraph", from: numbers[from] ?? 1, to: numbers[to] ?? 1 });
}
