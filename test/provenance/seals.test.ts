import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendReceipts } from "../../src/provenance/append.ts";
import { createSeal, verifySealed } from "../../src/provenance/seals.ts";
import { temporaryFolder, writeFiles } from "../support/folders.ts";
import { chainOf, linesIn, WHO, writeLines, writes } from "./chain.ts";

function sealed(count = 5) {
  const [path, folder] = [chainOf(count), temporaryFolder()];
  const { name, text } = createSeal(path, folder, WHO.time);
  writeFiles(folder, { [name]: text });
  return { path, folder, name, text };
}

const outcome = (path, folder) => {
  const { ok, seals } = verifySealed(path, folder);
  return [ok, ...seals.map(({ state }) => state)];
};

test("a seal holds as the chain grows, and the next one is a new file", () => {
  const { path, folder, name } = sealed();
  appendReceipts(path, writes(2), WHO);
  const next = createSeal(path, folder, WHO.time);
  expect(next.name).toBe(name.replace("-5.", "-7."));
  writeFiles(folder, { [next.name]: `\ufeff${next.text.replaceAll("\n", "\r\n")}`, ".gitkeep": "" });
  expect(outcome(path, folder)).toEqual([true, "holds", "holds"]);
});

test("every shortening is caught, down to a deleted chain", () => {
  const { path, folder } = sealed();
  const lines = linesIn(path);
  for (let kept = 0; kept < lines.length; kept++) {
    writeLines(path, lines.slice(0, kept));
    expect(outcome(path, folder)).toEqual([false, "shortened"]);
  }
  rmSync(path);
  expect(outcome(path, folder)).toEqual([false, "shortened"]);
});

test("a chain rewritten from any point is caught, and cannot be sealed again", () => {
  const { path, folder } = sealed();
  const lines = linesIn(path);
  for (let kept = 0; kept < lines.length; kept++) {
    writeLines(path, lines.slice(0, kept));
    appendReceipts(path, writes(6, "edit"), WHO);
    expect(outcome(path, folder)).toEqual([false, "rewritten"]);
  }
  expect(() => createSeal(path, folder, WHO.time)).toThrow("Receipt 5 is not the one that was sealed.");
});

test("a break is blamed on the receipt, not on the seals past it", () => {
  const { path, folder } = sealed();
  writeLines(path, linesIn(path).with(1, "junk"));
  expect(outcome(path, folder)).toEqual([false, "unchecked"]);
});

test("a teammate's seal is no failure, with or without a chain here", () => {
  const { folder } = sealed();
  for (const mine of [chainOf(0), sealed(2).path]) expect(outcome(mine, folder)).toEqual([true, "elsewhere"]);
});

test("a file that is no seal is reported, and does not stop a new seal", () => {
  const folder = temporaryFolder({
    "a.json": "null",
    "b.json": '{"version":1,"chain":{"toString":1}}',
    "c.json/d": "",
  });
  const path = chainOf(1);
  expect(outcome(path, folder)).toEqual([false, "unreadable", "unreadable", "unreadable"]);
  expect(createSeal(path, folder, WHO.time).seal.receipts).toBe(1);
});

test.skipIf(process.platform === "win32")("links are not followed", () => {
  const { path, folder, name } = sealed();
  const other = temporaryFolder();
  symlinkSync(join(folder, name), join(other, "link.json"));
  symlinkSync(folder, join(other, "seals"));
  expect(outcome(path, other)).toEqual([false, "unreadable"]);
  expect(() => verifySealed(path, join(other, "seals"))).toThrow("symbolic link");
});

test("an empty chain has nothing to seal", () => {
  expect(() => createSeal(chainOf(0), join(temporaryFolder(), "seals"), WHO.time)).toThrow("no receipts to seal");
});
