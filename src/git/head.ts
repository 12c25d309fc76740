import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";
import type { Repository } from "./repository.ts";

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** The commit that is checked out, read from git's files. Undefined before the first commit, and with reftables. */
export function headCommit({ gitDir, commonDir }: Repository): string | undefined {
  const read = (folder: string, name: string): string | undefined =>
    unlessMissing(() => readFileSync(join(folder, name), "utf8").trim());
  const head = read(gitDir, "HEAD") ?? "";
  const ref = /^ref: *(refs\/(?!.*\.\.).+)$/.exec(head)?.[1];
  const value = ref ? (read(commonDir, ref) ?? packed(read(commonDir, "packed-refs") ?? "", ref)) : head;
  return COMMIT.test(value) ? value : undefined;
}

export function headBranch({ gitDir }: Repository): string | undefined {
  const head = unlessMissing(() => readFileSync(join(gitDir, "HEAD"), "utf8")) ?? "";
  return /^ref: *refs\/heads\/(.+)/.exec(head)?.[1];
}

function packed(refs: string, ref: string): string {
  const end = `${refs}\n`.indexOf(` ${ref}\n`);
  return end < 0 ? "" : refs.slice(refs.lastIndexOf("\n", end) + 1, end);
}
