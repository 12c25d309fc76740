import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { LIMITS } from "../entry/fields.ts";
import { pathWithin } from "../store/project-path.ts";
import { readTextFile } from "../store/read-file.ts";
import type { Workspace } from "../store/workspace.ts";

interface Loader {
  /** In each folder from the root to the working one. Of an inner list, the host loads the first that exists. */
  files: string[][];
  /** Files that the host loads when their folder or globs are touched, which is when engram would deliver them. */
  onDemand?: RegExp;
  /** Whether `@path` pulls in another file. */
  imports?: boolean;
}

const LOADERS: Record<string, Loader> = {
  claude: {
    files: [["CLAUDE.md"], [".claude/CLAUDE.md"], ["CLAUDE.local.md"]],
    onDemand: /(?:^|\/)(?:CLAUDE\.md|\.claude\/rules\/.+\.md)$/,
    imports: true,
  },
  codex: { files: [["AGENTS.override.md", "AGENTS.md"]] },
  gemini: { files: [["GEMINI.md"]], onDemand: /(?:^|\/)GEMINI\.md$/, imports: true },
  cursor: { files: [["AGENTS.md"], [".cursorrules"]], onDemand: /(?:^|\/)\.cursor\/rules\/.+\.mdc$/ },
  opencode: { files: [["AGENTS.md", "CLAUDE.md"]] },
  pi: { files: [["AGENTS.md", "CLAUDE.md"]] },
  openclaw: { files: [["AGENTS.md"]] },
};
const MOST_FILES = 30;

/**
 * The ingested entries that the host has already given its agent. It goes by the text, so an entry is delivered again
 * as soon as it is edited or its section leaves the file, on every clone alike.
 */
export function rowsLoadedBy(host: string, workspace: Workspace, catalog: Catalog): number[] {
  const loader = LOADERS[host];
  const candidates = catalog.facet("instructionFile");
  const root = workspace.repository?.root ?? workspace.project?.root;
  if (!loader || !root || candidates.length === 0) return [];
  const read = (path: string): string | undefined => readInside(root, path);
  const paths = new Set<string>();
  for (let folder = workspace.cwd; folder.length >= root.length; folder = dirname(folder)) {
    const present = loader.files.flatMap((names) => names.find((name) => read(join(folder, name)) !== undefined) ?? []);
    for (const name of present) paths.add(join(folder, name));
    if (folder === root) break;
  }
  let always = "";
  for (const path of paths) {
    const text = read(path) ?? "";
    always += `${text}\n`;
    for (const [, named = ""] of loader.imports ? text.matchAll(/(?:^|\s)@([\w./-]+\.md)/g) : [])
      if (paths.size < MOST_FILES) paths.add(resolve(dirname(path), named));
  }
  const texts = new Map<string, string>();
  return candidates.flatMap(([row, name]) => {
    if (!texts.has(name))
      texts.set(
        name,
        always + ((loader.onDemand?.test(name) && read(join(workspace.project?.root ?? root, name))) || ""),
      );
    const text = texts.get(name) as string;
    const lines = text ? (catalog.body(row).match(/.+/g) ?? []) : [];
    return lines.length > 0 && lines.every((line) => holds(text, line)) ? row : [];
  });
}

/** The file has a secret where the entry has its mask. */
function holds(text: string, line: string): boolean {
  return line.split(/\[redacted:[\w-]+\]/).every((part) => text.includes(part.trim()));
}

/** Teams link CLAUDE.md to AGENTS.md, but a link that came with a clone may lead anywhere. */
function readInside(root: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(path);
    const file = pathWithin(root, real) ? readTextFile(real, LIMITS.entryBytes) : undefined;
    return file && "text" in file ? file.text : undefined;
  } catch {
    return undefined;
  }
}
