import { isTerminal, STDERR, write } from "./output.ts";

const LEAST_WORTH_SHOWING = 300;
const MOST_REDRAWS = 200;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

/** Draws a bar on a terminal while many files are worked through, and wipes it at the end. */
export function showProgress(done: number, total: number, doing = "Indexing"): void {
  if (total < (doing === "Indexing" ? LEAST_WORTH_SHOWING : 2) || !isTerminal(STDERR)) return;
  if (done !== total && done % Math.ceil(total / MOST_REDRAWS) !== 0 && doing !== "Indexing") return;
  const bar = "█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  write(STDERR, done === total ? CLEAR_LINE : `${CLEAR_LINE}${doing} ${bar} ${done}/${total}`);
}
