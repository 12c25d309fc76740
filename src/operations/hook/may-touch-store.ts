import { basename } from "node:path";
import type { Turn } from "./turn.ts";

/** A cheap test that spares most tool calls the code that looks at writes to a store. */
export function mayTouchStore({ event, workspace }: Turn): boolean {
  if (!("tool" in event)) return false;
  const { shell, writes } = event.tool;
  const texts = [shell?.command ?? "", shell?.cwd ?? "", ...writes.map(({ path }) => path)];
  return texts.some((text) => /\.engram|\bengram\S*\s/i.test(text) || text.includes(basename(workspace.home)));
}
