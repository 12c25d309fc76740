import { isAbsolute, relative, resolve, sep } from "node:path";
import { realPath } from "./real-path.ts";
import type { Workspace } from "./workspace.ts";

/** A path as entries spell it: from the project root, with forward slashes. Undefined when it lies outside. */
export function projectPath({ cwd, project, repository }: Workspace, path: string): string | undefined {
  return pathWithin(project?.root ?? repository?.root ?? cwd, realPath(resolve(cwd, path)));
}

/** The way down from `folder` to `path`, with forward slashes: empty for the folder itself, undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = slashedRelative(folder, path);
  return way.split("/", 1)[0] === ".." || isAbsolute(way) ? undefined : way;
}

export function slashedRelative(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}
