import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendReceipts } from "../../src/provenance/append.ts";
import { temporaryFolder } from "../support/folders.ts";

export const WHO = { time: Date.UTC(2027, 0, 2), author: "Zoë", host: "claude", conversation: "c1", commit: "abc123" };

export function writes(count, operation = "add") {
  return Array.from({ length: count }, (_, at) => ({ kind: "write", operation, entry: `e${at}`, after: "f00d" }));
}

export function chainOf(count) {
  const path = join(temporaryFolder(), "private", "receipts.jsonl");
  appendReceipts(path, writes(count), WHO);
  return path;
}

export const linesIn = (path) => readFileSync(path, "utf8").trimEnd().split("\n");

export const writeLines = (path, lines) => writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
