import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";
import type { Store } from "./stores.ts";

const FILE = "rejected.txt";

/** The `sourcePart` of each proposal that was rejected. Only hashes are kept, so the text is really gone. */
export function readRejections(inbox: Store): string[] {
  return unlessMissing(() => readFileSync(join(inbox.folder, FILE), "utf8").match(/\S+/g)) ?? [];
}

/** The caller holds the inbox's lock. */
export function recordRejections(inbox: Store, parts: string[]): void {
  // The leading line end keeps these apart from a line that a crash cut short.
  if (parts.length > 0) appendFileSync(join(inbox.folder, FILE), `\n${parts.join("\n")}`, { flush: true });
}
