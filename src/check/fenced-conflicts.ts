import { join } from "node:path";
import { LIMITS } from "../entry/fields.ts";
import { conflictAt, readFields } from "../entry/parse.ts";
import { readBlobs } from "../git/blobs.ts";
import { conflictedFiles } from "../git/history.ts";
import { readStoreFile } from "../store/entry-file.ts";
import { ENTRY_NAME } from "../store/listing.ts";
import { pathWithin } from "../store/project-path.ts";
import type { Store } from "../store/stores.ts";
import { decodeText } from "../text/decode.ts";
import { lineAt, toLf } from "../text/lines.ts";
import { type Diagnostic, diagnosticOf } from "./diagnostic.ts";

const MARKED_BLOCK = /^<{7} (?:(?!\n<{7} ).)*?\n>{7} [^\n]*/gms;
const MARKER = /^[<|=>]{7}/;

/** A reader takes markers in a code fence for a quotation. Only git's record of the merge can show that they are not. */
export async function fencedConflicts(repositoryRoot: string, store: Store): Promise<Diagnostic[]> {
  const folder = pathWithin(repositoryRoot, store.entries);
  if (!folder) return [];
  const diagnostics: Diagnostic[] = [];
  for (const [path, { blobs, isUnmerged }] of await conflictedFiles(repositoryRoot, folder)) {
    const name = path.slice(folder.length + 1);
    const file = ENTRY_NAME.test(name) && readStoreFile(store, name);
    if (!file || "code" in file || !file.text.includes("<<<<<<< ")) continue;
    const { fields, problems } = readFields(file.text);
    if (problems[0]?.code === "merge_conflict") continue;
    const versions = (await readBlobs(repositoryRoot, blobs, LIMITS.entryBytes)).map((blob) =>
      typeof blob === "string" ? "" : toLf(decodeText(blob) ?? ""),
    );
    const line = lineOfConflict(toLf(file.text), versions, isUnmerged);
    if (line) diagnostics.push(diagnosticOf(conflictAt(line), store.scope, join(store.entries, name), fields.id));
  }
  return diagnostics;
}

/** The first marked block that none of the merged versions had. */
function lineOfConflict(text: string, versions: string[], isUnmerged: boolean): number | undefined {
  const quoted = new Set(versions.flatMap((version) => version.match(MARKED_BLOCK) ?? []));
  const known = new Set(versions.flatMap((version) => version.split("\n")));
  // The record outlasts the merge, and a quotation may have been written since. Git's own block has no new line.
  const isMadeOfVersions = (block: string): boolean => {
    const lines = block.split("\n").filter((line) => !MARKER.test(line));
    return lines.length > 0 && lines.every((line) => known.has(line));
  };
  const found = [...text.matchAll(MARKED_BLOCK)].find(
    ([block]) => !quoted.has(block) && (isUnmerged || isMadeOfVersions(block)),
  );
  return found && lineAt(text, found.index);
}
