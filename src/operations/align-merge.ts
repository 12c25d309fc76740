import { writeFileSync } from "node:fs";
import { alignVersions } from "../entry/align.ts";
import { LIMITS } from "../entry/fields.ts";
import type { Sides } from "../entry/merge-fields.ts";
import { encodeFile, readTextFile } from "../store/read-file.ts";

/** Settles the fields in the temporary files that git gives a merge driver. What it cannot read, it leaves to git. */
export function alignMerge(paths: Sides<string>): void {
  const [base, ours, theirs] = paths.map((path) => {
    const file = readTextFile(path, LIMITS.entryBytes);
    return file && "text" in file ? file : undefined;
  });
  if (!base || !ours || !theirs) return;
  const aligned = alignVersions([base.text, ours.text, theirs.text]);
  // Git takes UTF-16 for binary, and would not merge it.
  const like = ours.encoding === "utf-8" ? ours : undefined;
  for (const [side, text] of aligned?.entries() ?? []) writeFileSync(paths[side] as string, encodeFile(text, like));
}
