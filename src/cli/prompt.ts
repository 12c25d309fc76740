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
  // Ctrl-D closes the input without an answer, which would end the process as a success.
  const closed = new AbortController();
  const abort = (): void => closed.abort();
  process.once("beforeExit", abort);
  const answer = await prompts.confirm({
    message: printable(question),
    initialValue,
    output: process.stderr,
    signal: closed.signal,
  });
  process.off("beforeExit", abort);
  if (prompts.isCancel(answer)) throw cancelled();
  return answer;
}

/** The value of the chosen row, or undefined when the user cancels. */
export async function choose<Value>(
  question: string,
  choices: { label: string; hint?: string; value: Value }[],
): Promise<Value | undefined> {
  const prompts = await import("@clack/prompts");
  const options = choices.map(({ label, hint }, value) => ({ label: printable(label), hint, value }));
  const answer = await prompts.select({ message: printable(question), options, output: process.stderr });
  return prompts.isCancel(answer) ? undefined : choices[answer]?.value;
}

/** The values of the rows that the user ticks, at least one. */
export async function chooseMany(
  question: string,
  choices: { label: string; value: string; chosen: boolean }[],
): Promise<string[]> {
  const prompts = await import("@clack/prompts");
  const initialValues = choices.filter(({ chosen }) => chosen).map(({ value }) => value);
  const answer = await prompts.multiselect({
    message: question,
    options: choices,
    initialValues,
    output: process.stderr,
  });
  if (prompts.isCancel(answer)) throw cancelled();
  return answer;
}

export function cancelled(): EngramError {
  return new EngramError("refused", "Cancelled. Nothing was changed.");
}
