import { isTerminal, STDERR, write } from "./output.ts";

/** Any other activity is slow however little there is of it. */
const LEAST_WORTH_SHOWING: Record<string, number> = { Indexing: 300, Writing: 300, Reading: 2 };
/** These report every single file. */
const FILE_BY_FILE = ["Reading", "Writing"];
const MOST_REDRAWS = 200;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

/** Draws a bar on a terminal during long work, and wipes it at the end. */
export function showProgress(done: number, total: number, activity = "Indexing"): void {
  if (total < (LEAST_WORTH_SHOWING[activity] ?? 0) || !isTerminal(STDERR)) return;
  if (FILE_BY_FILE.includes(activity) && done !== total && done % Math.ceil(total / MOST_REDRAWS) !== 0) return;
  const bar = "█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  write(STDERR, done === total ? CLEAR_LINE : `${CLEAR_LINE}${activity} ${bar} ${done}/${total}`);
}
