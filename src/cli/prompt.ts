import { EngramError } from "../errors.ts";
import { printable } from "../text/printable.ts";
import { isTerminal, STDERR, STDIN } from "./output.ts";

/** Whether a person is there to answer. Without one, nothing may wait for input. */
export function isInteractive(): boolean {
  return isTerminal(STDIN) && isTerminal(STDERR);
}

/** Asks on stderr, so that stdout holds only data. */
export async function confirm(question: string, initialValue: boolean): Promise<boolean> {
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message: printable(question), initialValue, output: process.stderr });
  if (prompts.isCancel(answer)) throw cancelled();
  return answer;
}

export function cancelled(): EngramError {
  return new EngramError("refused", "Cancelled. Nothing was changed.");
}
