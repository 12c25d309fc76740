import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { blocksOf } from "../../src/ingest/markdown/blocks.ts";
import { fieldsOf, ingest, piped, titlesOf } from "./support.ts";

// Each @ becomes a word that occurs once in the document.
const SHAPES = [
  "# @",
  "## @",
  "### @ ##",
  "@\n---",
  "@\n===",
  "@ says so. And @\ngoes on.",
  "As follows, @:",
  "- @\n- @\n  - @",
  "1. @\n\n   ```sh\n   # @\n\n   @\n   ```",
  "```sh\n# @\n\n- @\n```",
  "````md\n```\n## @\n```\n@\n````",
  "~~~\n@\n---\n~~~",
  "> # @\n> @",
  "| @ | b |\n| - | - |\n| @ | d |",
  "<pre>\n\n# @\n</pre>",
  "***",
  `@ ${"filler words. ".repeat(150)}@`,
  `\`\`\`\n@\n${"# filler\n\n".repeat(300)}@\n\`\`\``,
];
const documents = fc
  .tuple(fc.array(fc.constantFrom(...SHAPES), { maxLength: 25, size: "max" }), fc.constantFrom("\n", "\r\n"))
  .map(([shapes, end]) => {
    let count = 0;
    const text = ["@ opens.", ...shapes].join("\n\n").replaceAll("@", () => `w${count++}w`);
    return text.replaceAll("\n", end);
  });
const wordsIn = (text) => text.match(/w\d+w/g) ?? [];

test("the block scanner finds the headings that a CommonMark parser finds", () => {
  const property = fc.property(documents, (text) => {
    const headings = fromMarkdown(text).children.filter(({ type }) => type === "heading");
    const found = blocksOf(text).filter(({ heading }) => heading);
    expect(found.map(({ firstLine, heading }) => [firstLine, heading.depth])).toEqual(
      headings.map(({ position, depth }) => [position.start.line, depth]),
    );
  });
  fc.assert(property, { numRuns: 60 });
});

test.each(["instructions", "markdown", "adr", "text"])("%s loses and doubles nothing", async (format) => {
  const property = fc.asyncProperty(documents, async (text) => {
    const { proposals } = await piped(text, format);
    const inBodies = proposals.flatMap(({ fields }) => wordsIn(fields.body));
    const inTitles = proposals.flatMap(({ fields }) => wordsIn(fields.title));
    const headings = wordsIn(
      blocksOf(text)
        .map(({ heading }) => heading?.text)
        .join(" "),
    );
    const onlyInTitles = (word) => headings.includes(word) && inTitles.includes(word) && !inBodies.includes(word);
    expect(inBodies).toEqual(wordsIn(text).filter((word) => !onlyInTitles(word)));
    expect(new Set(proposals.map(({ key }) => key)).size).toBe(proposals.length);
    const lines = text.split("\n");
    for (const { fields, locator, range } of proposals) {
      const words = expect.arrayContaining(wordsIn(fields.body));
      expect(wordsIn(lines.slice(locator.from - 1, locator.to).join())).toEqual(words);
      if (range) expect(wordsIn(text.slice(range.start, range.end))).toEqual(words);
    }
    if (format === "text") return;
    for (const [code] of text.replaceAll("\r", "").matchAll(/^(`{3,}|~{3}).*\n[\s\S]*?^\1$/gm)) {
      expect(proposals.some(({ fields }) => fields.body.includes(code))).toBe(true);
    }
  });
  await fc.assert(property, { numRuns: 150 });
});

const RULES = "# Ledger\n\n## Tests\n\nNever mock [the clock][1].\n\n## Build\n\nmake all\n\n[1]: docs/clock.md\n";

test("an instruction file is split by heading, and link definitions follow their use", async () => {
  expect(fieldsOf(await ingest("api/AGENTS.md", RULES))).toEqual([
    {
      title: "Ledger: Tests",
      body: "Never mock [the clock][1].\n\n[1]: docs/clock.md",
      type: "preference",
      tags: [],
      appliesTo: ["api/**"],
    },
    { title: "Ledger: Build", body: "make all", type: "fact", tags: [], appliesTo: ["api/**"] },
  ]);
});

test("keys outlast edits to a piece and to its neighbours", async () => {
  const keys = async (text) => (await ingest("CLAUDE.md", text)).proposals.map(({ key }) => key);
  const edited = RULES.replace("Ledger\n", "Books\n\n## New\n\nText.\n").replace("make all", "just build");
  expect((await keys(edited)).slice(1)).toEqual(await keys(RULES));
  expect((await keys("- Be brief.\n- **Tabs**: never\n")).at(-1)).toBe((await keys("- **Tabs**: always\n"))[0]);
});

test("the way a file was saved changes nothing", async () => {
  const clean = await ingest("CLAUDE.md", RULES);
  for (const saved of [`\ufeff${RULES.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${RULES}`, "utf16le")]) {
    const reading = await ingest("claude.MD", saved);
    expect([fieldsOf(reading), reading.hash]).toEqual([fieldsOf(clean), clean.hash]);
  }
});

test("engram's own text is in no proposal and no range", async () => {
  const own =
    "<!-- engram:begin -->\n## Memory\nRun engram.\n<!-- engram:end -->\n<engram-memory>\nOld.\n</engram-memory>";
  const text = `## Working rules here\n\nBefore.\n\n${own}\n\nAfter \`<engram-memory>\`.\n`;
  const { proposals } = await ingest("AGENTS.md", text);
  expect(proposals.map(({ fields }) => fields.body)).toEqual(["Before.", "After `<engram-memory>`."]);
  expect(proposals.map(({ range }) => text.slice(range.start, range.end)).join()).not.toMatch(/engram:|Old/);
  expect((await ingest("CLAUDE.md", `@AGENTS.md\n\n${own}`)).proposals).toEqual([]);
});

test.each([
  [
    ".cursor/rules/a.mdc",
    "description: UI: forms\nglobs: *.tsx,src/*.{a,b}\nalwaysApply: false",
    ["*.tsx", "src/*.{a,b}"],
  ],
  [".cursor/rules/a.mdc", "globs: *.tsx\nalwaysApply: true", undefined],
  ["web/.cursor/rules/a.mdc", "globs: *.tsx", ["web/**/*.tsx"]],
  [".github/instructions/a.instructions.md", 'applyTo: "**/*.py,**/*.pyi"', ["**/*.py", "**/*.pyi"]],
  [".claude/rules/a.md", "paths:\n  - src/**", ["src/**"]],
])("%s with %s", async (name, header, appliesTo) => {
  const fields = fieldsOf(await ingest(name, `---\n${header}\n---\n- Label inputs.\n- Avoid modals.\n`));
  expect(fields.map((each) => [each.body, each.appliesTo])).toEqual([
    ["- Label inputs.", appliesTo],
    ["- Avoid modals.", appliesTo],
  ]);
});

test("Claude Code's memory files are one fact each, and their index is none", async () => {
  const folder = ".claude/projects/-app/memory";
  const memory =
    "---\nname: real-db\ndescription: Tests use a real database\nmetadata:\n  type: feedback\n---\nSee [[ci]].";
  expect(fieldsOf(await ingest(`${folder}/db.md`, memory))).toEqual([
    {
      title: "Tests use a real database",
      body: "See [[ci]].",
      type: "preference",
      tags: [],
      aliases: ["real-db", "db"],
    },
  ]);
  expect((await ingest(`${folder}/MEMORY.md`, "# Memory\n\n- [Database](db.md) — real\n")).proposals).toEqual([]);
});

test("a note keeps its frontmatter, tags, aliases and wikilinks", async () => {
  const note =
    "---\ntags: [db]\naliases: pg\ncreated: 2024-03-05\nowner: [[Billing]]\n---\n# Postgres\n\nSee [[Backups|this]] #ops/db `#no` #12.";
  expect(fieldsOf(await ingest("Our database.md", note))).toEqual([
    {
      title: "Postgres",
      body: "See [[Backups|this]] #ops/db `#no` #12.\n\n- owner: [[Billing]]",
      type: "note",
      tags: ["db", "ops/db"],
      aliases: ["pg", "Our database"],
      created: "2024-03-05T00:00:00.000Z",
    },
  ]);
  expect(fieldsOf(await ingest("a.md", "---\nA line between rules.\n---\nMore."))[0].body).toContain("A line between");
});

test("a long note becomes linked sections, and one long line stays within the limits", async () => {
  const long = "Words and words. ".repeat(230);
  const reading = await ingest("guide.md", `# Guide\n\n${long}\n\n## A\n\n${long}\n\n## B\n\n${long}`);
  const [first, second, third] = reading.proposals;
  expect(titlesOf(reading)).toEqual(["Guide", "Guide: A", "Guide: B"]);
  expect(second.links).toEqual([
    { relation: "previous", key: first.key },
    { relation: "next", key: third.key },
  ]);
  const giant = "語😀".repeat(400_000);
  expect(
    fieldsOf(await ingest("a.txt", giant))
      .map(({ body }) => body)
      .join("") === giant,
  ).toBe(true);
});

test.each([
  ["## Status\n\nSuperseded by [2. Queue](0002-queue.md)", "superseded", "supersededBy"],
  ["## Status\n\nAccepted\n\nSupersedes [2. Queue](0002-queue.md)", undefined, "supersedes"],
  ["* Status: superseded by ADR-0002", "superseded", "supersededBy"],
  ["## Status\n\nPartly superseded by [2](0002-queue.md)", undefined, "related"],
  ["## Status\n\nRejected, see [2](0002-queue.md)", "archived", "related"],
])("a decision record with %j", async (standing, status, relation) => {
  const record = `# 1. Use cron\n\nDate: 2024-03-05\n\n${standing}\n\n## Decision\n\nCron.`;
  const { proposals } = await ingest("adr/0001-cron.md", record, { "adr/0002-queue.md": "" });
  expect(proposals).toMatchObject([
    {
      fields: { title: "Use cron", type: "decision", created: "2024-03-05T00:00:00.000Z" },
      links: [{ relation, source: "adr/0002-queue.md" }],
    },
  ]);
  expect(proposals[0].fields.status).toBe(status);
});

test("headings between two opening rules are text, not a header of comments", async () => {
  const slides = "---\n# Release rules\n# Never deploy on Friday\n---\n\nSecond slide text.\n";
  expect(JSON.stringify(fieldsOf(await ingest("slides.md", slides)))).toMatch(/Release rules.*Never deploy.*Second/);
  expect(fieldsOf(await ingest("note.md", "---\n\n---\nText.\n"))[0].body).toBe("Text.");
});

test("a line of imports is left out, and a line that only begins like one is kept", async () => {
  const pinned = `${Array.from({ length: 40 }, (_, at) => `@types/p${at}`).join()} are pinned.`;
  const reading = await ingest("CLAUDE.md", `@a.md @b.md\n@c.md\n\n${pinned}\n`);
  expect(fieldsOf(reading).map(({ body }) => body)).toEqual([pinned]);
});
