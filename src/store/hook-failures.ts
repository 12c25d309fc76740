import { join } from "node:path";
import { EngramError } from "../errors.ts";
import { shorten } from "../text/shorten.ts";
import { appendJsonLines } from "./json-lines.ts";
import { prepareHome } from "./scratch.ts";

const LOG_BYTES = 64 * 1024;
const MESSAGE_BYTES = 500;

export interface HookFailure {
  at: string;
  /** The host and its event. */
  source: string;
  cwd: string;
  message: string;
  hint?: string;
}

export function failuresPath(home: string): string {
  return join(home, "hook-failures.jsonl");
}

/** Keeps a failure for `doctor`, since a hook must not show it. Never throws. */
export async function recordFailure(home: string, source: string, cwd: string, error: unknown): Promise<void> {
  const message = shorten(error instanceof Error ? error.message : String(error), MESSAGE_BYTES);
  const hint = error instanceof EngramError ? error.hint : undefined;
  try {
    prepareHome(home);
    const failure: HookFailure = { at: new Date().toISOString(), source, cwd, message, hint };
    await appendJsonLines(failuresPath(home), [failure], LOG_BYTES);
  } catch {
    // `doctor` reports a personal folder that cannot be written.
  }
}
