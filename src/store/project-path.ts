import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { unlessMissing } from "../errors.ts";
import type { Workspace } from "./workspace.ts";

/** A path as entries spell it: from the project root, with forward slashes. Undefined when it lies outside. */
export function projectPath({ cwd, project, repository }: Workspace, path: string): string | undefined {
  const inside = relative(project?.root ?? repository?.root ?? cwd, realPath(resolve(cwd, path)));
  const names = inside.split(sep);
  return names[0] === ".." || isAbsolute(inside) ? undefined : names.join("/");
}

/** Resolves links in as much of the path as exists, since a file that is about to be written does not. */
function realPath(path: string): string {
  const real = unlessMissing(() => realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));
}
