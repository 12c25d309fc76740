import { isAbsolute, relative, resolve, sep } from "node:path";
import { realPath } from "./real-path.ts";
import type { Workspace } from "./workspace.ts";

/** A path as entries spell it: from the project root, with forward slashes. Undefined when it lies outside. */
export function projectPath({ cwd, project, repository }: Workspace, path: string): string | undefined {
  const inside = relative(project?.root ?? repository?.root ?? cwd, realPath(resolve(cwd, path)));
  const names = inside.split(sep);
  return names[0] === ".." || isAbsolute(inside) ? undefined : names.join("/");
}
