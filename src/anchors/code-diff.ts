import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { versionsOf } from "../git/changes.ts";
import { runGit } from "../git/run.ts";
import type { Anchor, Judgement } from "./anchor.ts";
import { excerptsOf } from "./excerpts.ts";
import { isTreePath } from "./paths.ts";
import { readCommitted, readOne, snapshotOf } from "./snapshot.ts";
import type { Contents } from "./work-tree.ts";

const VERSIONS_SEARCHED = 50;
const MAX_DIFF_LINES = 200;

export interface CodeDiff {
  /** The newest commit that changed the file and whose version matches the anchor's hash. */
  commit: string;
  /** Unified hunks, numbered by the files' own lines. */
  hunks: string;
  omittedLines: number;
}

/** Text by line number. */
type Lines = Map<number, string>;

/** How a changed or missing anchor's code differs from what was anchored; undefined when history lacks that version. */
export async function codeDiff(
  root: string,
  { anchor, verdict }: Judgement,
  ref?: string,
): Promise<CodeDiff | undefined> {
  if (verdict.state === "fresh" || verdict.state === "moved" || !isTreePath(anchor.path)) return undefined;
  const snapshot = await snapshotOf(root, ref);
  const current = "current" in verdict ? verdict.current : undefined;
  const after = current && (await anchoredLines(current, await readOne(snapshot, current.path)));
  const versions = await versionsOf(root, snapshot.commit ?? "HEAD", anchor.path, VERSIONS_SEARCHED);
  const files = await readCommitted(root, versions);
  for (const [at, { commit }] of versions.entries()) {
    const before = await anchoredLines(anchor, files[at]);
    if (!before) continue;
    const lines = await diffLines(before, after ?? new Map());
    return {
      commit,
      hunks: lines.slice(0, MAX_DIFF_LINES).join("\n"),
      omittedLines: Math.max(0, lines.length - MAX_DIFF_LINES),
    };
  }
  return undefined;
}

async function anchoredLines(anchor: Anchor, contents: Contents | undefined): Promise<Lines | undefined> {
  if (!contents || "problem" in contents) return undefined;
  const { text } = contents;
  const excerpt = (await excerptsOf(anchor.path, text, [anchor])).get(anchor)?.find(({ hash }) => hash === anchor.hash);
  if (!excerpt) return undefined;
  const lines: Lines = new Map();
  let offset = 0;
  for (const [at, line] of text.split(/(?<=\n)/).entries()) {
    if (excerpt.spans.some(({ start, end }) => start < offset + line.length && end > offset)) lines.set(at + 1, line);
    offset += line.length;
  }
  return lines;
}

async function diffLines(before: Lines, after: Lines): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "engram-diff-"));
  try {
    writeFileSync(join(folder, "before"), [...before.values()].join(""));
    writeFileSync(join(folder, "after"), [...after.values()].join(""));
    const options = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=3"];
    const { stdout } = await runGit(folder, ["diff", ...options, "before", "after"]);
    const [oldNumbers, newNumbers] = [before, after].map((lines) => [0, ...lines.keys()]);
    const hunks = stdout
      .slice(stdout.indexOf("\n@@") + 1, -1)
      .replace(
        /^@@ -(\d+)(\S*) \+(\d+)(\S*) @@.*/gm,
        (_, from, fromCount, to, toCount) => `@@ -${oldNumbers?.[from]}${fromCount} +${newNumbers?.[to]}${toCount} @@`,
      );
    return hunks.split("\n");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
