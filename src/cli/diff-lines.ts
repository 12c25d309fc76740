import type { DiffItem, diff } from "../operations/diff/diff.ts";
import { counted, oneLine, printable } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import { lines } from "./command.ts";
import type { Style } from "./style.ts";

type Diff = Awaited<ReturnType<typeof diff>>;

/** In the order of their claim on a reviewer, as a comment that is full drops the last. */
const SECTIONS = [
  ["touched", "About the changed code"],
  ["added", "Added"],
  ["edited", "Edited"],
  ["superseded", "Superseded"],
  ["removed", "Removed"],
] as const;

export const NO_CHANGES = "No memory changed, and none is about the changed code.";
const WITHHELD = "withheld, as the scan found something in it";
/** GitHub refuses a comment of more than 65,536 characters. The rest is room for headings and notes. */
const COMMENT_BYTES = 60_000;
const BODY_BYTES = 4000;
const SPAN_BYTES = 400;
const MOST_REASONS = 10;

export function diffText(result: Diff, style: Style): string {
  const itemLine = (item: DiffItem): string => {
    const title = item.title === undefined ? style.warning(WITHHELD) : style.strong(item.title);
    return `  ${style.id(item.shortId)}  ${title}  ${style.faint(factsOf(item, oneLine))}`;
  };
  return SECTIONS.filter(([name]) => result[name].length > 0)
    .map(([name, heading]) => lines([`${heading}:`, ...result[name].map(itemLine)]))
    .join("\n");
}

/** A pull-request comment. All of an entry's text is inside code, where nothing renders and nobody is mentioned. */
export function diffMarkdown(result: Diff): string {
  let room = COMMENT_BYTES;
  const take = (text: string): boolean => {
    const bytes = Buffer.byteLength(text) + 2;
    if (bytes > room) return false;
    room -= bytes;
    return true;
  };
  // Every entry that can be named is named before any body takes room.
  const sections = SECTIONS.filter(([name]) => result[name].length > 0).map(([name, heading]) => ({
    heading,
    total: result[name].length,
    named: result[name].map((item) => ({ item, line: markdownLine(item) })).filter(({ line }) => take(line)),
  }));
  const blocks = ["## Project memory", ...result.warnings.map((warning) => `**Warning:** ${warning}`)];
  let bodiesLeftOut = 0;
  for (const { heading, total, named } of sections) {
    blocks.push(`### ${heading} (${total})`);
    for (const { item, line } of named) {
      blocks.push(line);
      const body = item.body && bodyBlock(item.shortId, item.body);
      if (body && take(body)) blocks.push(body);
      else if (body) bodiesLeftOut++;
    }
    if (named.length < total) blocks.push(`${total - named.length} more did not fit. \`engram diff\` lists them all.`);
  }
  if (bodiesLeftOut > 0) {
    blocks.push(`${counted(bodiesLeftOut, "body", "bodies")} did not fit. \`engram diff --json\` has them all.`);
  }
  return `${[...blocks, ...(sections.length === 0 ? [NO_CHANGES] : [])].join("\n\n")}\n`;
}

function factsOf({ type, fields = [], by = [], reasons = [] }: DiffItem, quote: (text: string) => string): string {
  const said = fields.length > 1 ? fields.filter((name) => name !== "updated") : fields;
  return [
    type,
    ...(said.length > 0 ? [`changed ${said.join(", ")}`] : []),
    ...(by.length > 0 ? [`by ${by.map(({ shortId }) => quote(shortId)).join(", ")}`] : []),
    ...reasons
      .slice(0, MOST_REASONS)
      .map(({ code, target }) => code.replace("_", " ") + (target ? ` ${quote(target)}` : "")),
    ...(reasons.length > MOST_REASONS ? [`and ${reasons.length - MOST_REASONS} more`] : []),
  ].join("; ");
}

function markdownLine(item: DiffItem): string {
  return `Entry ${span(item.shortId)}: ${item.title === undefined ? WITHHELD : span(item.title)} (${factsOf(item, span)})`;
}

function span(text: string): string {
  const [inner, ticks] = asCode(shorten(oneLine(text), SPAN_BYTES), 1);
  return inner.includes("`") ? `${ticks} ${inner} ${ticks}` : ticks + inner + ticks;
}

function bodyBlock(id: string, body: string): string {
  const shown = shorten(body, BODY_BYTES);
  const [inner, fence] = asCode(shown, 3);
  return `${fence}text\n${inner}\n${fence}${shown === body ? "" : `\n\nShortened: ${span(`engram show ${id}`)} has the rest.`}`;
}

/** The text, and a run of backticks that it cannot close. Renderers cap that run's length, so long ones are cut. */
function asCode(text: string, least: number): [inner: string, delimiter: string] {
  const inner = printable(text).replace(/`{20,}/g, "```…");
  const longest = (inner.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), least - 1);
  return [inner, "`".repeat(longest + 1)];
}
