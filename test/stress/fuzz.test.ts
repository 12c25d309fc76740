import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSpec } from "../../src/anchors/spec.ts";
import { EngramError } from "../../src/errors.ts";
import { patchWrites } from "../../src/hosts/patch.ts";
import { allParts, splitChunks, wordsOf } from "../../src/text/words.ts";
import { piped } from "../ingest/support.ts";
import { textOf } from "../support/arbitraries.ts";

// The query, the cache, hook events, commands and YAML are fuzzed beside their own tests.

const numRuns = Number(process.env.FUZZ_RUNS ?? 300);
const soup = (pieces, length) =>
  fc
    .oneof(
      { weight: 4, arbitrary: fc.array(fc.constantFrom(...pieces), { maxLength: length, size: "max" }) },
      { weight: 1, arbitrary: fc.array(fc.string({ unit: "binary" })) },
    )
    .map((parts) => parts.join(""));

test("the tokenizer gives only words that the index can hold, whatever stands around them", () => {
  const pieces = [..."aZ9_-./:'’ \0\u0001é\u0301\u200dßİﬁ日本ｶﾞก😀¨\ud800", "useMemo", "HTTP", "'s", "x".repeat(90)];
  const property = fc.property(soup(pieces, 12), soup(pieces, 12), (first, second) => {
    for (const chunk of splitChunks(first)) {
      const { parts, extras } = wordsOf(chunk);
      // The index parts its terms with control characters, and stores them as UTF-8.
      for (const word of [...parts, ...extras]) expect(word).toMatch(/^[^\p{Cc}\p{Cs}]+$/u);
    }
    expect(allParts(`${first} ${second}`)).toEqual([...allParts(first), ...allParts(second)]);
  });
  fc.assert(property, { numRuns: numRuns * 5 });
});

test("an anchor spec is refused with a message, or names a path that it begins with", () => {
  const property = fc.property(soup([..."a/.#: \n\0()", "::", ".."], 10), fc.nat(10), (spec, fileLength) => {
    let path = "";
    try {
      ({ path } = parseSpec(spec, ({ length }) => length === fileLength));
    } catch (error) {
      return error instanceof EngramError;
    }
    return path.trim() !== "" && !path.includes("\0") && spec.startsWith(path);
  });
  fc.assert(property, { numRuns: numRuns * 5 });
});

test("no line that a patch adds can hide one of its files", () => {
  const added = textOf(["*** Add File: x", "*** Move to: y", "*** End Patch", "+", " ", "\r", "a"]);
  const property = fc.property(fc.array(fc.array(added)), (files) => {
    const lines = files.flatMap((own, at) => [`*** Add File: f${at}`, ...own.map((line) => `+${line}`)]);
    expect(patchWrites(lines.join("\n")).map(({ path }) => path)).toEqual(files.map((_, at) => `f${at}`));
  });
  fc.assert(property, { numRuns });
});

const TEXT = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "    ",
    "\t",
    "# ",
    "## Status",
    "Accepted",
    "- ",
    "1. ",
    "> ",
    "```",
    "~~~",
  ],
  ...["---\n", "===", "|", "<!--", "-->", "[a]: b", "[a]", "[[", "**", "name: a\n", "title: ", "tags: [", "globs: *"],
  ...["WEBVTT\n\n", "00:00:01.000 --> 00:00:02.000\n", "<v Ann>", "Ann: ", "Always run it.", "日本", "😀", "\ufeff"],
];
const KEYS = ["type", "role", "message", "content", "text", "payload", "title", "body", "tags", "id", "ts", "user"];
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 1, true, "", "user", "assistant", "message", "text", "Always run it.", "1700000000.1"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS, "messages", "comments", "number", "author", "created"), tie("value")),
  ),
}));
const records = fc.array(value, { maxLength: 4 }).map((all) => all.map((each) => JSON.stringify(each)).join("\n"));

test.each([
  ...["instructions", "claude-memory", "adr", "markdown", "text", "captions"].map((name) => [name, soup(TEXT, 30)]),
  ...["transcript", "github", "entries", "slack"].map((name) => [name, records]),
])("the %s splitter gives titled proposals or a reason, and never trips", async (format, inputs) => {
  const property = fc.asyncProperty(inputs, async (text) => {
    const reading = await piped(text, format).catch((error) => {
      expect(error).toBeInstanceOf(EngramError);
      // The reader reports a bug as a damaged file.
      expect(String(error.cause)).not.toMatch(/^(?:Type|Range)Error/);
    });
    for (const { fields } of reading?.proposals ?? []) expect(fields.title).toMatch(/^[^\r\n]*\S[^\r\n]*$/);
  });
  await fc.assert(property, { numRuns });
});
