import { EngramError, systemCode } from "../errors.ts";
import { say } from "./output.ts";

export const EXIT = { success: 0, refusal: 1, usage: 2 } as const;

const READ_ONLY = "The folder is read-only for you. Nothing was changed.";
const SYSTEM_HINTS: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and try again; every entry is still whole.",
  EDQUOT: "Your disk quota is used up. Free some space and try again; every entry is still whole.",
  EFBIG: "A limit on file size was reached. Raise it (ulimit -f) and try again; every entry is still whole.",
  EROFS: READ_ONLY,
  EACCES: READ_ONLY,
  EPERM: READ_ONLY,
};

/** Says what failed and what to do, never with a stack trace, and gives the exit code. */
export function reportFailure(error: unknown): number {
  const message = error instanceof Error ? error.message : String(error);
  const code = systemCode(error);
  const hint =
    error instanceof EngramError
      ? error.hint
      : code
        ? SYSTEM_HINTS[code]
        : "This is a bug in engram. Please report it with the command that you ran.";
  say(`error: ${message}${hint ? `\n${hint}` : ""}`);
  return error instanceof EngramError && error.code === "usage" ? EXIT.usage : EXIT.refusal;
}
