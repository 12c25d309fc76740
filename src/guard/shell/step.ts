import { baseName } from "../paths.ts";

export interface FileUse {
  /** As `resolvePath` gives it. It may hold a glob or UNKNOWN. */
  path: string;
  /** `remove-tree` is a recursive delete; a file that is moved away counts as removed. */
  access: "read" | "write" | "remove" | "remove-tree";
}

/** One program that a command would run. `sudo rm x` is two steps, and redirections are a step with no program. */
export interface Step {
  program: string;
  args: string[];
  cwd: string;
  files: FileUse[];
  /** The steps whose output reaches its standard input. */
  input: Step[];
  /** The steps whose output was substituted into one of its words. */
  originsOf(word: string): Step[];
  /** It runs on another machine, where this one's folders mean nothing. */
  remote: boolean;
  /** It was started by a project's runner, such as `uv run` or `npx`. */
  throughRunner: boolean;
  /** It is a function that starts itself in a new process. */
  forksItself: boolean;
}

/** `/usr/bin/python3.12`, `Git.exe` and `pnpm@9` are python, git and pnpm. */
export function programName(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=.)@[^@]*$/, "")
    .replace(/^(python|pip|php|ruby|perl)[\d.]+$/, "$1");
}
