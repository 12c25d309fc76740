import { appendFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { appendReceipts } from "../../src/provenance/append.ts";
import { lastReceipts, readReceipts } from "../../src/provenance/read.ts";
import { chainOf, linesIn, WHO } from "./chain.ts";

const numbers = (receipts) => [...receipts].map(({ seq }) => seq);

test("reads the same receipts from either end, across blocks", () => {
  const path = chainOf(1500);
  const all = linesIn(path).map((line) => JSON.parse(line));
  expect([...readReceipts(path)]).toEqual(all);
  for (const count of [0, 1, 700, 9999]) expect(lastReceipts(path, count)).toEqual(count ? all.slice(-count) : []);
});

test("filters by kind, entry, conversation and time", () => {
  const path = chainOf(3);
  const match = { kind: "guard", rule: "npm-publish", action: "block" };
  appendReceipts(path, [match, match], { time: WHO.time + 1000, conversation: "c2" });
  expect(numbers(lastReceipts(path, 2, { kinds: ["write"] }))).toEqual([2, 3]);
  expect(numbers(readReceipts(path, { entry: "e1" }))).toEqual([2]);
  expect(numbers(readReceipts(path, { conversation: "c2" }))).toEqual([4, 5]);
  expect(numbers(readReceipts(path, { since: WHO.time + 1 }))).toEqual([4, 5]);
  expect(numbers(readReceipts(path, { until: WHO.time }))).toEqual([1, 2, 3]);
});

test("says where a line is no receipt, and has none for a missing file", () => {
  const path = chainOf(1);
  const { size } = statSync(path);
  appendFileSync(path, 'null\n{"seq":2');
  const offsets = [];
  expect(numbers(readReceipts(path, { onUnreadable: (offset) => offsets.push(offset) }))).toEqual([1]);
  expect(offsets).toEqual([size, size + 5]);
  expect(lastReceipts(chainOf(0), 5)).toEqual([]);
});
