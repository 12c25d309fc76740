import type { Catalog } from "../catalog/catalog.ts";
import { countTags, type Selection } from "../catalog/select.ts";
import { addTo, commonestFirst } from "../text/lists.ts";
import { type Budget, type Delivery, Describer, omittedLine } from "./delivery.ts";
import { inert } from "./frame.ts";
import { type Section, sectionsOf } from "./sections.ts";

const SHORTEST_LINE_BYTES = 24;
const HOW_TO_READ = "Read one in full: engram show <id>\n";
/** Shares of the budget. */
const SHARE = { rest: 0.08, newest: 0.12, pinnedGists: 0.4, leadingGists: 0.7 };
const LEAST_REST_BYTES = 60;
const LONGEST_TAG = 40;

/** One line for each entry that fits, by priority, and then a count and tag map of the rest. */
export function digest(catalog: Catalog, entries: Selection, path: string | undefined, budget: Budget): Delivery {
  const most = Math.min(budget.entries, Math.ceil(budget.bytes / SHORTEST_LINE_BYTES));
  const sections = sectionsOf(catalog, entries, path);
  const describer = new Describer(catalog, budget.marks);
  const restBytes = Math.max(LEAST_REST_BYTES, Math.floor(budget.bytes * SHARE.rest));
  const whole =
    entries.size <= most
      ? fill(describer, sections, most, { ...budget, bytes: budget.bytes - HOW_TO_READ.length })
      : undefined;
  if (whole?.rows.length === entries.size) return { ...whole, text: whole.text + HOW_TO_READ, omitted: 0 };

  const part = fill(describer, sections, most, { ...budget, bytes: budget.bytes - restBytes });
  const omitted = entries.size - part.rows.length;
  const rest = entries.copy().drop(part.rows).mask;
  const room = Math.min(2 * restBytes, budget.bytes - Buffer.byteLength(part.text));
  return { ...part, text: part.text + describeRest(omitted, countTags(catalog, rest), room), omitted };
}

/** Hands out the budget in rounds, so that neither gists nor one large section crowd out everything else. */
function fill(describer: Describer, sections: Section[], most: number, budget: Budget): Omit<Delivery, "omitted"> {
  const lines = new Map<number, { label: string; gist: string }>();
  /** The rows that each section shows. */
  const opened = new Map<Section, number[]>();
  let used = 0;
  const spend = (text: string, share: number): boolean => {
    const bytes = Buffer.byteLength(text);
    const fits = used + bytes <= budget.bytes * share;
    if (fits) used += bytes;
    return fits;
  };
  const addLine = (section: Section, row: number, share = 1): boolean => {
    if (lines.has(row)) return true;
    const label = `- ${describer.label(row, !section.type)}`;
    const heading = opened.has(section) ? "" : headingOf(section);
    if (lines.size + 1 > budget.entries * share || !spend(`${heading}${label}\n`, share)) return false;
    addTo(opened, section, row);
    lines.set(row, { label, gist: "" });
    return true;
  };
  const neverFits = (row: number): boolean => Buffer.byteLength(describer.catalog.summary(row).title) > budget.bytes;
  const addLines = (some: Section[]): boolean =>
    some.every((section) => section.best(most).every((row) => addLine(section, row) || neverFits(row)));
  const orderOf = (section: Section): number[] => section.inOrder(opened.get(section) ?? []);
  const addGists = (some: Section[], share: number): void => {
    for (const row of some.flatMap(orderOf)) {
      const line = lines.get(row);
      const gist = line && !line.gist && inert(describer.catalog.summary(row).gist);
      if (gist && spend(`: ${gist}`, share)) line.gist = `: ${gist}`;
    }
  };

  const [pinned, leading] = [sections.slice(0, 1), sections.slice(0, -1)];
  for (const rank of [0, 1, 2]) {
    for (const section of sections) {
      const row = section.newest[rank];
      if (row !== undefined) addLine(section, row, SHARE.newest);
    }
  }
  if (addLines(pinned)) {
    addGists(pinned, SHARE.pinnedGists);
    if (addLines(leading)) {
      addGists(leading, SHARE.leadingGists);
      addLines(sections);
    }
  }
  addGists(sections, 1);

  const shown = sections
    .filter((section) => opened.has(section))
    .map((section) => ({ section, rows: orderOf(section) }));
  const lineOf = (row: number): string => `${lines.get(row)?.label}${lines.get(row)?.gist}\n`;
  return {
    text: shown.map(({ section, rows }) => headingOf(section) + rows.map(lineOf).join("")).join(""),
    rows: shown.flatMap(({ rows }) => rows),
  };
}

function headingOf({ heading }: Section): string {
  return `## ${heading}\n`;
}

function describeRest(omitted: number, tags: Map<string, number>, room: number): string {
  const count = omittedLine(omitted);
  const tail = count.length + HOW_TO_READ.length <= room ? HOW_TO_READ : "";
  let map = "";
  for (const [tag, entries] of commonestFirst(tags)) {
    if (tag.length > LONGEST_TAG) continue;
    const longer = `${map ? `${map},` : "Their tags:"} ${inert(tag)} ${entries}`;
    if (Buffer.byteLength(`${count}${longer}\n${tail}`) > room) break;
    map = longer;
  }
  return count + (map && `${map}\n`) + tail;
}
