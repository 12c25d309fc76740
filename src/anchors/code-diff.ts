import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { versionsOf } from "../git/changes.ts";
import { runGit } from "../git/run.ts";
import { lineAt } from "../text/lines.ts";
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

interface Lines {
  first: number;
  text: string;
}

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
    const lines = await diffLines(before, after ?? { first: 1, text: "" });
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
  const start = text.slice(0, excerpt.start).lastIndexOf("\n") + 1;
  const end = text.indexOf("\n", excerpt.end - 1) + 1;
  return { first: lineAt(text, start), text: end === 0 ? `${text.slice(start)}\n` : text.slice(start, end) };
}

async function diffLines(before: Lines, after: Lines): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "engram-diff-"));
  try {
    writeFileSync(join(folder, "before"), before.text);
    writeFileSync(join(folder, "after"), after.text);
    const options = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=3"];
    const lines = (await runGit(folder, ["diff", ...options, "before", "after"])).stdout.split("\n").slice(0, -1);
    return lines
      .slice(lines.findIndex((line) => line.startsWith("@@")))
      .map((line) =>
        line.replace(
          /^@@ -(\d+)(\S*) \+(\d+)(\S*) @@.*/,
          (_, from, fromCount, to, toCount) =>
            `@@ -${Number(from) + before.first - 1}${fromCount} +${Number(to) + after.first - 1}${toCount} @@`,
        ),
      );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
