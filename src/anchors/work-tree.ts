import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../errors.ts";
import { slashedRelative } from "../store/project-path.ts";
import { decodeText } from "../text/decode.ts";
import { toLf } from "../text/lines.ts";
import { isTreePath } from "./paths.ts";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** Why a file cannot be used, worded to follow its name. */
export interface Problem {
  problem: string;
}

export type Contents = { text: string } | Problem;

export const ABSENT: Problem = { problem: "does not exist" };
export const OUTSIDE: Problem = { problem: "is outside the work tree or inside .git" };
export const TOO_LARGE: Problem = { problem: "is larger than 2 MiB" };
export const IGNORED: Problem = { problem: "is ignored by git" };

/** The path, with links resolved, of a regular file of readable size inside the work tree. */
export function locate(realRoot: string, file: string): { path: string } | Problem {
  return orProblem(() => {
    const real = realpathSync.native(file);
    const path = slashedRelative(realRoot, real);
    if (path !== "" && !isTreePath(path)) return OUTSIDE;
    const stats = statSync(real);
    if (!stats.isFile()) return { problem: stats.isDirectory() ? "is a folder" : "is not a regular file" };
    return stats.size > MAX_FILE_BYTES ? TOO_LARGE : { path };
  });
}

/** Reads a path that `locate` gave. */
export function readLocated(realRoot: string, path: string): Contents {
  return orProblem(() => contentsOf(readFileSync(join(realRoot, path))));
}

export function contentsOf(bytes: Uint8Array): Contents {
  const text = decodeText(bytes);
  return text === undefined ? { problem: "is not UTF-8 or UTF-16 text" } : { text: toLf(text) };
}

function orProblem<T>(operation: () => T): T | Problem {
  try {
    return operation();
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    return code === "ENOENT" || code === "ENOTDIR" ? ABSENT : { problem: `cannot be read (${code})` };
  }
}
