import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { appendReceipts } from "../../src/provenance/append.ts";
import { linkAfter } from "../../src/provenance/link.ts";
import { verifyChain } from "../../src/provenance/verify.ts";
import { chainOf, linesIn, WHO, writeLines, writes } from "./chain.ts";

test("an untouched or missing chain holds", () => {
  expect(verifyChain(chainOf(1000))).toMatchObject({ ok: true, head: { seq: 1000 }, torn: { count: 0 } });
  expect(verifyChain(chainOf(0))).toMatchObject({ ok: true, head: { seq: 0 } });
});

test("CRLF from an editor changes nothing; a byte-order mark and UTF-16 are named", () => {
  const path = chainOf(3);
  const text = readFileSync(path, "utf8");
  writeFileSync(path, text.replaceAll("\n", "\r\n"));
  appendReceipts(path, writes(1), WHO);
  expect(verifyChain(path)).toMatchObject({ ok: true, head: { seq: 4 } });
  for (const encoding of ["utf8", "utf16le"]) {
    writeFileSync(path, `\ufeff${text}`, encoding);
    expect(verifyChain(path).bad.message).toMatch(/^Line 1 .* not a receipt in UTF-8 without a byte-order mark/);
  }
});

test("any changed byte is caught on its line", () => {
  const path = chainOf(4);
  const whole = readFileSync(path);
  const property = fc.property(fc.nat(whole.length - 2), fc.integer({ min: 1, max: 255 }), (at, flip) => {
    const changed = Buffer.from(whole);
    changed[at] ^= flip;
    writeFileSync(path, changed);
    const line = whole.toString("latin1", 0, at).split("\n").length;
    expect(verifyChain(path)).toMatchObject({ ok: false, bad: { line } });
  });
  fc.assert(property, { numRuns: 1000 });
});

test("any removed, inserted or moved receipt is caught where the chain first differs", () => {
  const path = chainOf(8);
  const lines = linesIn(path);
  const index = fc.nat(7);
  const tampered = fc.oneof(
    fc.nat(6).map((at) => lines.toSpliced(at, 1)),
    fc.tuple(index, fc.nat(8)).map(([from, to]) => lines.toSpliced(to, 0, lines[from])),
    fc.shuffledSubarray(lines, { minLength: 8 }).filter((order) => order.join() !== lines.join()),
  );
  const property = fc.property(tampered, (changed) => {
    writeLines(path, changed);
    const line = changed.findIndex((each, at) => each !== lines[at]) + 1;
    expect(verifyChain(path)).toMatchObject({ ok: false, bad: { line, cause: "out-of-place" } });
  });
  fc.assert(property, { numRuns: 300 });
});

test("a forged receipt with a right hash of its own is caught by the next", () => {
  const path = chainOf(3);
  const lines = linesIn(path);
  const { line } = linkAfter(JSON.parse(lines[0]), { kind: "tool", tool: "forged" });
  writeLines(path, lines.with(1, line));
  expect(verifyChain(path).bad).toMatchObject({ line: 3, cause: "unlinked" });
  writeLines(path, lines.toSpliced(1, 0, line));
  expect(verifyChain(path).bad).toMatchObject({ line: 3, cause: "out-of-place" });
});
