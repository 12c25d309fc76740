import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";

/** Too long to share a section with another. */
const long = (word) => `${word} goes first.\r\n${"So on and on. ".repeat(215)}`;
const WORDS = ["Alpha", "Beta", "Gamma"];

/** The `sourceRef` of each proposal, in order. */
function refsOf(name, content) {
  const { root, json } = newProject();
  writeFiles(root, { [name]: content });
  const { added } = json("ingest", name);
  expect(json("inbox", "list", "--source", name).results.map(({ source }) => source)).toEqual(added.map(() => name));
  return added.map(({ id }) => json("show", id, "--scope", "inbox").entry.sourceRef);
}

test("a Slack section records the times of its first and last message", () => {
  const texts = ["Why?", ...WORDS.map(long)];
  const thread = texts.map((text, at) => ({ user: "U1", text, ts: `${1709632800 + at * 3600}.1`, thread_ts: "1" }));
  expect(refsOf("ops/2024-03-05.json", JSON.stringify(thread))).toEqual([
    "ops/2024-03-05.json (2024-03-05 10:00 to 2024-03-05 11:00 UTC)",
    "ops/2024-03-05.json (2024-03-05 12:00 UTC)",
    "ops/2024-03-05.json (2024-03-05 13:00 UTC)",
  ]);
});

test("a GitHub section records the time of its comment, where the export has one", () => {
  const comments = WORDS.map((word, at) => ({ body: long(word), createdAt: `2024-03-0${at + 6}T08:30:00Z` }));
  const issue = { number: 7, title: "Slow", body: "It is slow.", comments };
  const replies = [6, 7, 8].map((day) => `7.json (2024-03-0${day} 08:30 UTC)`);
  expect(refsOf("7.json", JSON.stringify(issue))).toEqual(["7.json", ...replies]);
  const dated = JSON.stringify({ ...issue, createdAt: "2024-03-05T01:00:00+02:00" });
  expect(refsOf("7.json", dated)).toEqual(["7.json (2024-03-04 23:00 UTC)", ...replies]);
});

test("a DOCX section records its paragraphs, not counting empty ones", () => {
  const paragraphs = ["Read this.", "", ...WORDS.map(long)].map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`);
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${paragraphs.join("")}</w:body></w:document>`;
  expect(refsOf("a.docx", Buffer.from(zipSync({ "word/document.xml": strToU8(xml) })))).toEqual([
    "a.docx (paragraphs 1-2)",
    "a.docx (paragraph 3)",
    "a.docx (paragraph 4)",
  ]);
});
