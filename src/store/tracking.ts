import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "../errors.ts";
import { runGit } from "../git/run.ts";
import { lineEndOf } from "../text/lines.ts";
import { writeFileAtomic } from "./atomic-file.ts";
import { refuseLink } from "./stores.ts";
import { ENGRAM_FOLDER } from "./workspace.ts";

const RULE = `${ENGRAM_FOLDER}/`;
// Read as Latin-1 so that every other byte is written back as it was; the group is UTF-8's byte-order mark.
const RULE_LINE = /^(\xef\xbb\xbf)?\/?\.engram(?:\/(?:\*\*?)?)?[ \t]*(?:\r?\n|$)/gm;

/** Makes .gitignore agree with `tracked`, and returns a warning for each way in which git still disagrees. */
export async function applyTracking(folder: string, tracked: boolean): Promise<string[]> {
  const root = dirname(folder);
  const path = join(root, ".gitignore");
  const text = readRules(path);
  const without = text.replace(RULE_LINE, "$1");
  const after = tracked ? without : without === text ? withRule(text) : text;
  if (after === "" && text !== "") rmSync(path);
  else if (after !== text) writeFileAtomic(path, Buffer.from(after, "latin1"));
  return trackingDisagreements(root, tracked);
}

/** Whether the .gitignore beside the folder has a rule that `applyTracking` would take out to share it. */
export function hasIgnoreRule(folder: string): boolean {
  return readRules(join(dirname(folder), ".gitignore")).search(RULE_LINE) !== -1;
}

function readRules(path: string): string {
  refuseLink(path);
  return unlessMissing(() => readFileSync(path, "latin1")) ?? "";
}

function withRule(text: string): string {
  const lineEnd = lineEndOf(text);
  return text + (text === "" || text.endsWith("\n") ? "" : lineEnd) + RULE + lineEnd;
}

export async function trackingDisagreements(root: string, tracked: boolean): Promise<string[]> {
  const [listed, ignored] = await Promise.all([
    runGit(root, ["ls-files", "--", ENGRAM_FOLDER]),
    runGit(
      root,
      ["check-ignore", "--no-index", "--verbose", "-z", "--stdin"],
      `${RULE}config.json\0${RULE}engrams/entry.md\0`,
    ),
  ]);
  if (!listed.ok) return [];
  const [source, line, pattern] = ignored.stdout.split("\0");
  const isIgnored = ignored.ok && !pattern?.startsWith("!");
  if (tracked) {
    return isIgnored
      ? [`git still ignores ${RULE} because of "${pattern}" in ${source}:${line}. Change that rule to share it.`]
      : [];
  }
  return [
    ...(listed.stdout
      ? [`git already tracks files in ${RULE}. Run \`git rm -r --cached ${ENGRAM_FOLDER}\` to stop that.`]
      : []),
    ...(isIgnored
      ? []
      : [`git does not ignore ${RULE}: check .gitignore for a later "!" rule, and that it is saved as UTF-8.`]),
  ];
}
