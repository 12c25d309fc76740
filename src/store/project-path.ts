import { isAbsolute, relative, resolve, sep } from "node:path";
import { realPath } from "./real-path.ts";
import type { Workspace } from "./workspace.ts";

/** A path as entries spell it: from the project root, with forward slashes. Undefined when it lies outside. */
export function projectPath({ cwd, project, repository }: Workspace, path: string): string | undefined {
  return pathWithin(project?.root ?? repository?.root ?? cwd, realPath(resolve(cwd, path)));
}

/** The way down from `folder` to `path`, with forward slashes: empty for the folder itself, undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const names = way.split(sep);
  return names[0] === ".." || isAbsolute(way) ? undefined : names.join("/");
}
