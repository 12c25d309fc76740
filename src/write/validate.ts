import { isDeepStrictEqual } from "node:util";
import { FIELD_NAMES, type FieldName, LIMITS } from "../entry/fields.ts";
import { excessOf } from "../entry/limits.ts";
import { parseEntry, readEntry } from "../entry/parse.ts";
import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { encodeFile } from "../store/read-file.ts";
import type { Change } from "./change.ts";

/** Refuses text that would not read back as an entry within the limits. Fields that the change leaves alone pass. */
export function validate({ store, before }: Change, text: string): Entry {
  refuseOversize(encodeFile(text, before).length);
  if (text.includes("\0") || /[\ud800-\udfff]/u.test(text)) {
    throw new EngramError("refused", "The entry holds characters that are not text.", "Give it as UTF-8 text.");
  }
  const entry = parseEntry(text, store.scope);
  if ("code" in entry) {
    const where = entry.line ? ` at line ${entry.line}` : "";
    throw new EngramError("refused", `The entry would be unreadable${where}: ${entry.message}.`, entry.hint);
  }
  for (const name of FIELD_NAMES) {
    const value = entry[name];
    if (excessOf(name, value) && !(before && isDeepStrictEqual(readEntry(before.text).fields[name], value)))
      refuseExcess(name, value);
  }
  return entry;
}

export function refuseOversize(bytes: number): void {
  if (bytes <= LIMITS.entryBytes) return;
  const message = `The entry would be larger than ${LIMITS.entryBytes / 2 ** 20} MiB.`;
  throw new EngramError("refused", message, "Split it, or record a summary and where to find the rest.");
}

export function refuseExcess(name: FieldName, value: unknown): void {
  const excess = excessOf(name, value);
  if (excess) throw new EngramError("refused", `The ${excess}.`, "Shorten it, and put the rest in the body.");
}
