import { lstatSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { execaSync } from "execa";
import { unlessMissing } from "../errors.ts";
import type { Repository } from "../git/repository.ts";
import { pathWithin } from "../store/project-path.ts";
import { readTextFile } from "../store/read-file.ts";
import { followLinks } from "./files.ts";

const SCRIPT_BYTES = 1024 * 1024;
const OTHER_INTERPRETER = /^#!(?!.*[/ ](?:ba|da|k|z)?sh(?:\s|$))/;

/** The pre-commit script that git runs here, or why engram must not change it. */
export function preCommitHook({
  root,
  commonDir,
}: Repository): { path: string; inGitFolder: boolean } | { obstacle: string } {
  const { stdout } = execaSync("git", ["rev-parse", "--git-path", "hooks"], { cwd: root, reject: false });
  const hooks = stdout ? resolve(root, stdout) : join(commonDir, "hooks");
  // Husky generates the scripts in .husky/_, and each has sh run its namesake in .husky.
  const isHusky = basename(hooks) === "_" && basename(dirname(hooks)) === ".husky";
  const named = isHusky ? dirname(hooks) : hooks;
  if (unlessMissing(() => lstatSync(named).isSymbolicLink())) return { obstacle: `${named} is a link` };
  const path = join(followLinks(named), "pre-commit");
  const inGitFolder = pathWithin(followLinks(commonDir), path) !== undefined;
  if (!inGitFolder && !pathWithin(root, path))
    return { obstacle: `the hooks in ${named} are not this repository's own` };
  const file = readTextFile(path, SCRIPT_BYTES);
  if (file && ("code" in file || OTHER_INTERPRETER.test(file.text))) {
    return { obstacle: `${path} is a link or not a shell script` };
  }
  const isOff = file && !isHusky && process.platform !== "win32" && (lstatSync(path).mode & 0o100) === 0;
  return isOff ? { obstacle: `${path} is not executable, so git does not run it` } : { path, inGitFolder };
}
