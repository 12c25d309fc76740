import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { versionsOf } from "../git/changes.ts";
import { runGit } from "../git/run.ts";
import { type Anchor, groupByPath, type Judgement } from "./anchor.ts";
import { excerptsOf } from "./excerpts.ts";
import { isTreePath } from "./paths.ts";
import { readCommitted, snapshotOf } from "./snapshot.ts";
import type { Contents } from "./work-tree.ts";

const VERSIONS_SEARCHED = 50;
const HISTORIES_SEARCHED = 20;
const MAX_DIFF_LINES = 200;
const MAX_LINE_LENGTH = 500;

/** Text by line number. */
type Lines = Map<number, string>;

/**
 * Unified hunks, numbered by the files' own lines, from the anchored code to today's, for those changed and missing
 * anchors whose version git has. It is sought at `likelyAt`, and then in the history of the first few files.
 */
export async function codeDiffs(
  root: string,
  judgements: Judgement[],
  likelyAt = "HEAD",
): Promise<Map<Anchor, string>> {
  const stale = judgements.filter(
    ({ anchor, verdict }) => (verdict.state === "changed" || verdict.state === "missing") && isTreePath(anchor.path),
  );
  const before = await anchoredVersions(root, groupByPath(stale.map(({ anchor }) => anchor)), likelyAt);
  const known = stale.filter(({ anchor }) => before.has(anchor));
  if (known.length === 0) return new Map();

  const after = new Map<Anchor, Lines>();
  const current = groupByPath(known.flatMap(({ verdict }) => ("current" in verdict ? verdict.current : [])));
  for await (const [path, contents] of (await snapshotOf(root)).read([...current.keys()]))
    await findLines(after, current.get(path) ?? [], contents);
  const diffs = await diffPairs(
    known.map(({ anchor, verdict }) => [
      before.get(anchor) ?? new Map(),
      ("current" in verdict && after.get(verdict.current)) || new Map(),
    ]),
  );
  return new Map(known.flatMap(({ anchor }, at) => (diffs[at] ? [[anchor, diffs[at]]] : [])));
}

async function anchoredVersions(root: string, byPath: Map<string, Anchor[]>, commit: string) {
  const found = new Map<Anchor, Lines>();
  const likely = await readCommitted(
    root,
    [...byPath.keys()].map((path) => ({ commit, path })),
  );
  for (const [at, anchors] of [...byPath.values()].entries()) await findLines(found, anchors, likely[at]);
  const older = [...byPath].filter(([, anchors]) => anchors.some((anchor) => !found.has(anchor)));
  for (const [path, anchors] of older.slice(0, HISTORIES_SEARCHED)) {
    const versions = await readCommitted(root, await versionsOf(root, "HEAD", path, VERSIONS_SEARCHED));
    for (const contents of versions) await findLines(found, anchors, contents);
  }
  return found;
}

/** Adds to `found` the lines of those anchors, all of one file, that `contents` holds unchanged. */
async function findLines(found: Map<Anchor, Lines>, anchors: Anchor[], contents: Contents | undefined): Promise<void> {
  const sought = anchors.filter((anchor) => !found.has(anchor));
  if (!sought[0] || !contents || "problem" in contents) return;
  for (const [anchor, excerpts] of await excerptsOf(sought[0].path, contents.text, sought)) {
    const spans = excerpts.find(({ hash }) => hash === anchor.hash)?.spans;
    if (!spans) continue;
    const lines: Lines = new Map();
    let offset = 0;
    for (const [at, line] of contents.text.split(/(?<=\n)/).entries()) {
      if (spans.some(({ start, end }) => start < offset + line.length && end > offset)) lines.set(at + 1, line);
      offset += line.length;
    }
    found.set(anchor, lines);
  }
}

/** One run of git compares all the pairs, as two folders of numbered files. */
async function diffPairs(pairs: [before: Lines, after: Lines][]): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "engram-diff-"));
  try {
    for (const [side, name] of ["before", "after"].entries()) {
      mkdirSync(join(folder, name));
      for (const [at, pair] of pairs.entries())
        writeFileSync(join(folder, name, String(at)), [...(pair[side]?.values() ?? [])].join(""));
    }
    const options = ["--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--text", "--unified=3"];
    const { stdout } = await runGit(folder, ["diff", "--no-index", ...options, "before", "after"]);
    const diffs: string[] = [];
    for (const patch of `\n${stdout.replace(/\n$/, "")}`.split("\ndiff --git ").slice(1)) {
      const at = Number(/before\/(\d+)/.exec(patch)?.[1]);
      const [oldNumbers, newNumbers] = (pairs[at] ?? []).map((lines) => [0, ...lines.keys()]);
      const hunks = patch
        .slice(patch.indexOf("\n@@") + 1)
        .replace(
          /^@@ -(\d+)(\S*) \+(\d+)(\S*) @@.*/gm,
          (_, from, fromCount, to, toCount) =>
            `@@ -${oldNumbers?.[from]}${fromCount} +${newNumbers?.[to]}${toCount} @@`,
        );
      diffs[at] = bounded(hunks.split("\n"));
    }
    return diffs;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A long line is left out whole, since a secret that was cut in two would not be recognised. */
function bounded(lines: string[]): string {
  const shown = lines
    .slice(0, MAX_DIFF_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line[0]}(a line of ${line.length - 1} characters)` : line));
  return [...shown, ...(lines.length > shown.length ? [`(${lines.length - shown.length} more lines)`] : [])].join("\n");
}
