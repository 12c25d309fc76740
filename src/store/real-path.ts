import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** A host may name the project through a link, as macOS does for /tmp. The end of the path need not exist. */
export function realPath(path: string): string {
  let known = path;
  while (!existsSync(known) && known !== dirname(known)) known = dirname(known);
  try {
    return join(realpathSync.native(known), relative(known, path));
  } catch {
    return path;
  }
}
