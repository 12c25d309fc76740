import { readEntry } from "../entry/parse.ts";
import { lineAt, toLf } from "../text/lines.ts";
import { wikilinksIn } from "../text/wikilinks.ts";
import type { Fault } from "./diagnostic.ts";

/** Gives the line of each fault in one file. It is read at most once for fields and once for links, however many there are. */
export function lineFinder(source: string, body: string): (fault: Fault) => number | undefined {
  let fields: Map<string, number> | undefined;
  let links: Map<string, number> | undefined;
  return ({ line, field, wikilink }) => {
    if (line !== undefined) return line;
    if (field) {
      fields ??= fieldLines(toLf(source));
      return fields.get(field);
    }
    if (!wikilink) return undefined;
    links ??= linkLines(toLf(source), body);
    return links.get(wikilink);
  };
}

function fieldLines(text: string): Map<string, number> {
  const { pairs = [], start = 0 } = readEntry(text).frontmatter ?? {};
  return new Map([...pairs].map(([name, { key }]) => [name, lineAt(text, start + key.range[0])]));
}

/** The line on which each target is first linked. */
function linkLines(text: string, body: string): Map<string, number> {
  const lines = new Map<string, number>();
  let line = lineAt(text, text.lastIndexOf(body));
  let counted = 0;
  for (const { target, start } of wikilinksIn(body)) {
    line += body.slice(counted, start).split("\n").length - 1;
    counted = start;
    if (!lines.has(target)) lines.set(target, line);
  }
  return lines;
}
