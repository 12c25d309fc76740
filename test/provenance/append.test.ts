import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { appendReceipts } from "../../src/provenance/append.ts";
import { verifyChain } from "../../src/provenance/verify.ts";
import { chainOf, linesIn, WHO, writeLines, writes } from "./chain.ts";

test("batches form one chain of JSON lines that any SHA-256 can check", () => {
  const path = chainOf(2);
  const head = appendReceipts(path, [{ kind: "conversation-end" }], WHO);
  const [, second, third] = linesIn(path);
  const hash = createHash("sha256")
    .update(third.slice(0, third.lastIndexOf(',"hash"')))
    .digest("hex");
  const time = "2027-01-02T00:00:00.000Z";
  const prev = JSON.parse(second).hash;
  expect(JSON.parse(third)).toEqual({ ...WHO, seq: 3, prev, kind: "conversation-end", time, hash });
  expect(head).toEqual({ seq: 3, hash });
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("keeps bodies and URL credentials out, and every field short", () => {
  const path = chainOf(0);
  const source = "https://me:p@ss@example.com/doc?token=s3cret#k=s3cret";
  const events = [
    { kind: "ingest", source, added: 2, body: "s3cret" },
    { kind: "tool", tool: "é".repeat(9999) },
  ];
  appendReceipts(path, events, WHO);
  const [ingest, tool] = linesIn(path);
  expect(JSON.parse(ingest)).toMatchObject({ source: "https://example.com/doc", added: 2 });
  expect(ingest).not.toContain("s3cret");
  expect(JSON.parse(tool).tool).toBe(`${"é".repeat(126)}…`);
});

test("a crash at any byte is reported, before and after the next write", () => {
  const path = chainOf(2);
  const whole = readFileSync(path);
  const second = whole.indexOf("\n") + 1;
  for (let length = second + 1; length < whole.length - 1; length++) {
    writeFileSync(path, whole.subarray(0, length));
    expect(verifyChain(path)).toMatchObject({ ok: true, head: { seq: 1 }, torn: { count: 1, lines: [2] } });
    appendReceipts(path, writes(1), WHO);
    expect(verifyChain(path)).toMatchObject({ ok: true, head: { seq: 3 }, torn: { count: 1, lines: [2] } });
    expect(JSON.parse(linesIn(path)[1])).toMatchObject({ kind: "torn", bytes: length - second });
  }
});

test("a whole receipt that lost only its line end is kept", () => {
  const path = chainOf(2);
  writeFileSync(path, linesIn(path).join("\n"));
  appendReceipts(path, writes(1), WHO);
  expect(verifyChain(path)).toMatchObject({ ok: true, head: { seq: 3 }, torn: { count: 0 } });
});

test.each([(line) => line.replace("add", "rm"), () => "junk", () => "x".repeat(200_000)])(
  "damaged last line %# stops no write, and is not healed by one",
  (damage) => {
    const path = chainOf(2);
    const [first, second] = linesIn(path);
    writeLines(path, [first, damage(second)]);
    appendReceipts(path, writes(1), WHO);
    expect(linesIn(path)).toHaveLength(3);
    expect(verifyChain(path)).toMatchObject({ ok: false, bad: { line: 2 } });
  },
);
