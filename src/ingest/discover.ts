import { lstatSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import { INSTRUCTION_FILE } from "../entry/source-record.ts";
import { unlessMissing } from "../errors.ts";
import { findRepository } from "../git/repository.ts";
import { listFolder } from "./folder-files.ts";
import { DECISION_FILE } from "./formats.ts";

const NOT_THE_TEAMS = /(?:^|\/)(?:fixtures?|testdata|vendor|third[-_]party|templates?)\//i;

export interface Discovery {
  kind: "instructions" | "decisions" | "claude-memory";
  /** An absolute path, to give to `expandArguments`. */
  path: string;
  files: number;
}

/** What the repository at the real path `root` holds that is worth ingesting. */
export async function discover(root: string, skip: (path: string) => boolean = () => false): Promise<Discovery[]> {
  const { files } = await listFolder(root);
  const found: Discovery[] = [];
  const decisionFolders = new Map<string, number>();
  for (const file of files) {
    const kind = INSTRUCTION_FILE.test(file) ? "instructions" : DECISION_FILE.test(file) && "decisions";
    if (!kind || NOT_THE_TEAMS.test(file) || skip(join(root, file))) continue;
    const folder = posix.dirname(file);
    if (kind === "decisions" && /adr|decision/i.test(posix.basename(folder))) {
      decisionFolders.set(folder, (decisionFolders.get(folder) ?? 0) + 1);
    } else {
      found.push({ kind, path: join(root, file), files: 1 });
    }
  }
  for (const [folder, count] of decisionFolders)
    found.push({ kind: "decisions", path: join(root, folder), files: count });

  const memory = claudeMemoryFolder(root);
  const isFolder = unlessMissing(() => lstatSync(memory))?.isDirectory() && !skip(memory);
  const notes = isFolder ? readdirSync(memory).filter((name) => /\.md$/i.test(name)).length : 0;
  return notes > 0 ? [...found, { kind: "claude-memory", path: memory, files: notes }] : found;
}

/** All worktrees and subfolders of a repository share one. */
function claudeMemoryFolder(root: string): string {
  const repository = findRepository(root);
  const slug = (repository?.mainRoot ?? repository?.root ?? root).replace(/[^a-zA-Z0-9]/g, "-");
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects", slug, "memory");
}
