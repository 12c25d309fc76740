import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { EngramError, systemCode, unlessMissing } from "../errors.ts";
import { removeFile, writeFileAtomic } from "../store/atomic-file.ts";
import { pathWithin } from "../store/project-path.ts";
import { readTextFile, type TextFile } from "../store/read-file.ts";

/** Claude Code keeps its history in the same file as the user's MCP servers. */
const SIZE_LIMIT = 64 * 2 ** 20;

/** Where a write to `path` would land. In a project, a link must stay inside its work tree. */
export function landingPath(path: string, root: string | undefined): string {
  const real = followLinks(path);
  if (root === undefined) return real;
  const inside = pathWithin(realpathSync.native(root), real);
  if (inside && !inside.split("/").some((name) => name.toLowerCase() === ".git")) return real;
  const hint = "Replace the link with a real file or folder, or use --global.";
  throw new EngramError("refused", `${path} leads out of the repository through a link`, hint);
}

export function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const real = join(followLinks(dirname(path)), basename(path));
  if (!unlessMissing(() => lstatSync(real))) return real;
  throw new EngramError("refused", `${path} is a link to nothing`, "Remove the link, or create what it points to.");
}

export function readSettingsFile(path: string): TextFile | undefined {
  const file = readTextFile(path, SIZE_LIMIT);
  if (file && "message" in file) throw new EngramError("unreadable", `Cannot use ${path}: ${file.message}`, file.hint);
  return file;
}

export function mentions(path: string, text: string): boolean {
  const file = readTextFile(path, SIZE_LIMIT);
  return file !== undefined && "text" in file && file.text.includes(text);
}

/** The nearest folder above `path` that exists, if it is empty. */
export function emptyFolderAbove(path: string): string | undefined {
  const folder = dirname(path);
  const names = unlessMissing(() => readdirSync(folder));
  if (!names) return emptyFolderAbove(folder);
  return names.length === 0 ? folder : undefined;
}

/** Writes a file; or, without content, removes it and the folders that this empties below `keptFolder`. */
export function putFile(path: string, content: string | Uint8Array | undefined, keptFolder: string): void {
  try {
    if (content !== undefined) {
      writeFileAtomic(path, content);
      return;
    }
    removeFile(path);
    for (let folder = dirname(path); pathWithin(keptFolder, folder); folder = dirname(folder)) {
      if (readdirSync(folder).length > 0) break;
      rmdirSync(folder);
    }
  } catch (cause) {
    const code = systemCode(cause);
    if (code === undefined) throw cause;
    throw new EngramError("io", `Cannot write ${path} (${code})`, "Check its permissions and run this again.", {
      cause,
    });
  }
}
