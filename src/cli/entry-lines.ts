import { relative } from "node:path";
import type { Brief } from "../operations/shapes.ts";
import { type Call, note, present } from "./command.ts";
import type { Style } from "./style.ts";

/** One entry in a list: `x7k9m4t8  Use pnpm  decision, 2027-01-02  #tooling`. */
export function entryLine(
  entry: Brief & { shortId?: string; withheld?: true },
  style: Style,
  withScope = false,
): string {
  const { id, shortId = id, title, type, scope, updated, pinned, state, anchorState, withheld, tags } = entry;
  const facts = [type, ...(withScope ? [scope] : []), updated.slice(0, 10), ...(pinned ? ["pinned"] : [])].join(", ");
  const cells = [
    style.id(shortId),
    style.strong(title),
    style.faint(facts),
    style.warning(state ?? (anchorState ? `code ${anchorState}` : "")),
    style.warning(withheld ? "withheld" : ""),
    style.faint(tags.map((tag) => `#${tag}`).join(" ")),
  ];
  return cells.filter(Boolean).join("  ");
}

/** After a write: the id alone on stdout, for scripts, and what happened on stderr. */
export function presentWrite(
  call: Call,
  result: { entry: { id: string; path: string } },
  happened: string,
): Promise<void> {
  const { id, path } = result.entry;
  note(call, `${happened}: ${nearPath(call.workspace.cwd, path)}`);
  return present(call, result, () => `${id}\n`);
}

/** The shorter of a path and the way to it from `cwd`. */
export function nearPath(cwd: string, path: string): string {
  const near = relative(cwd, path);
  return near && near.length < path.length ? near : path;
}
