import { basename } from "node:path";
import type { Diagnostic } from "../check/diagnostic.ts";
import type { Repaired } from "../operations/repair.ts";
import { slashedRelative } from "../store/project-path.ts";
import { printable } from "../text/printable.ts";
import { nearPath } from "./entry-lines.ts";
import type { Style } from "./style.ts";

export function diagnosticLines(
  { file, line, severity, code, message, hint, diff }: Diagnostic,
  cwd: string,
  style: Style,
): string {
  const place = `${nearPath(cwd, file)}${line ? `:${line}` : ""}`;
  return `${style.strong(place)}: ${style[severity](`${severity} [${code}]`)} ${style.plain(message)}\n${diffLines(diff, style)}    ${style.faint(hint)}`;
}

/** Behind a bar, so that a CI runner cannot take a line of code for one of its commands. */
export function diffLines(diff: string | undefined, style: Style): string {
  const paint = (line: string): string => style[line[0] === "-" ? "error" : line[0] === "+" ? "id" : "faint"](line);
  return diff
    ? diff
        .split("\n")
        .map((line) => `    | ${paint(line)}\n`)
        .join("")
    : "";
}

export function repairLine({ file, path, message }: Repaired, cwd: string, style: Style): string {
  return style.plain(`fixed ${nearPath(cwd, file)}: ${message}${path === file ? "" : ` (now ${basename(path)})`}`);
}

/** A GitHub Actions workflow command. `root` is the top of the repository, which its paths count from. */
export function annotation(
  { file, line, severity, code, message, hint, diff }: Diagnostic,
  root: string,
  fails: boolean,
): string {
  const data = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  const place = `file=${property(slashedRelative(root, file))}${line ? `,line=${line}` : ""}`;
  return `::${fails ? "error" : severity} ${place},title=${code}::${data([message, diff, hint].filter(Boolean).join("\n"))}`;
}
