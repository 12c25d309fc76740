import { EngramError } from "../errors.ts";

/** Parts of a file that were there before install though empty, by name, with their exact text. Uninstall leaves them. */
export type Blanks = Record<string, string>;

export type InstalledPart =
  | { kind: "hook"; event: string; command: string; commandWindows?: string }
  | { kind: "mcp"; command: string; args: string[] }
  | { kind: "plugin"; location: string }
  | { kind: "guidance" | "git set-up" | "vault" | "skill" };

export interface Addition {
  text: string;
  blanks?: Blanks;
  /** Names of the person's own settings that stand where engram's would go, and were left alone. */
  kept?: string[];
}

/** engram's part of one file. Each function throws `Unparsable` for text that it cannot safely change. */
export interface Document {
  path: string;
  /** What the part is, for the plan. */
  holds: string;
  /** Install leaves it alone, as a sibling file takes its place; uninstall still looks in it. */
  passedOver?: boolean;
  /** It lies in git's own folder, which no clone can fill and no commit shares. */
  inGitFolder?: boolean;
  /** A script: when engram creates it, it may be run. */
  executable?: boolean;
  add(text: string): Addition;
  /** Gives "" when the whole file was engram's. */
  remove(text: string, blanks: Blanks): string;
  parts(text: string): InstalledPart[];
}

/** The message is a clause about the file; the planner adds which file. */
export class Unparsable extends EngramError {
  constructor(message: string, hint = "Fix the file and run this again.") {
    super("unreadable", message, hint);
  }
}

/** Runs `read` on a file's text, naming the file if it cannot be parsed. */
export function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof Unparsable)) throw cause;
    throw new EngramError("unreadable", `Cannot use ${path}: ${cause.message}`, cause.hint, { cause });
  }
}
