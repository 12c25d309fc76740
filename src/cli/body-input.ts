import { LIMITS } from "../entry/fields.ts";
import { EngramError } from "../errors.ts";
import { readStdin } from "./stdin.ts";

/** The body from the argument or from `--stdin`, if either gives one. */
export async function givenBody(argument: string | undefined, stdin: boolean | undefined): Promise<string | undefined> {
  if (!stdin) return argument;
  if (argument !== undefined)
    throw new EngramError("usage", "The body is given both as an argument and with --stdin.", "Choose one.");
  return readStdin(LIMITS.entryBytes);
}
