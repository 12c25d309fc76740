import { isTerminal, STDERR, write } from "./output.ts";

const LEAST_WORTH_SHOWING = 300;
const LEAST_TOTALS: Record<string, number> = {
  Indexing: LEAST_WORTH_SHOWING,
  Reading: 2,
  Writing: LEAST_WORTH_SHOWING,
};
const FILE_BY_FILE = ["Reading", "Writing"];
const MOST_REDRAWS = 200;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

/** Draws a bar on a terminal during long work, and wipes it at the end. */
export function showProgress(done: number, total: number, doing = "Indexing"): void {
  if (total < (LEAST_TOTALS[doing] ?? 1) || !isTerminal(STDERR)) return;
  if (done !== total && done % Math.ceil(total / MOST_REDRAWS) !== 0 && FILE_BY_FILE.includes(doing)) return;
  const bar = "█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  write(STDERR, done === total ? CLEAR_LINE : `${CLEAR_LINE}${doing} ${bar} ${done}/${total}`);
}
