import { join } from "node:path";
import { LIMITS } from "../entry/fields.ts";
import { parseEntry } from "../entry/parse.ts";
import { describeProblem, type Problem } from "../entry/problem.ts";
import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { readTextFile, type TextFile } from "./read-file.ts";
import type { Store } from "./stores.ts";

/** A file of a store as it is on disk now. */
export interface StoreFile extends TextFile {
  name: string;
}

export interface EntryFile extends StoreFile {
  entry: Entry;
}

const UNOPENABLE_NAME: Problem = {
  code: "file_unreadable",
  message: "its name is not valid UTF-8",
  hint: "Rename it.",
};

/** Undefined when the file has gone since it was listed. */
export function readStoreFile(store: Store, name: string): StoreFile | Problem | undefined {
  const file = store.gitFiles?.read(name) ?? readTextFile(join(store.entries, name), LIMITS.entryBytes);
  if (!file) return name.includes("\ufffd") ? UNOPENABLE_NAME : undefined;
  return "code" in file ? file : { ...file, name };
}

export function readEntryFile(store: Store, name: string): EntryFile | Problem | undefined {
  const file = readStoreFile(store, name);
  if (!file || "code" in file) return file;
  const entry = parseEntry(file.text, store.scope);
  return "code" in entry ? entry : { ...file, entry };
}

export function requireEntryFile(store: Store, name: string): EntryFile {
  const path = join(store.entries, name);
  const file = readEntryFile(store, name);
  if (!file) throw new EngramError("not_found", `${path} was removed a moment ago.`, "Run the command again.");
  if ("code" in file) throw new EngramError("unreadable", `${describeProblem(path, file)}.`, file.hint);
  return file;
}
