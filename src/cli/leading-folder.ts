import { resolve } from "node:path";

/** Takes `-C <dir>` pairs off the front. As in git, each is relative to the one before. */
export function takeLeadingFolder(argv: string[], from = "."): { cwd: string; rest: string[] } {
  const [flag, folder, ...rest] = argv;
  return flag === "-C" && folder !== undefined
    ? takeLeadingFolder(rest, resolve(from, folder))
    : { cwd: from, rest: argv };
}
