import { groupByPath, type Target } from "../anchors/anchor.ts";
import type { Impact } from "../anchors/impact/impact.ts";
import { briefSpec } from "../anchors/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { newestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { matchesGlob } from "../text/glob.ts";
import { oneLine } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import type { Describer } from "./delivery.ts";
import { inert } from "./frame.ts";

const LINE_BYTES = 200;
const BY_SYNTAX = "Found by syntax, not types: indirect uses are missed, and a namesake can be taken for a use.\n";

/** The entries whose anchors or `appliesTo` meet the subject, then its callers, then its importers. */
export function rowsTiedTo(catalog: Catalog, entries: Selection, { subjects, callers, importers }: Impact): number[] {
  const [anchors, globs] = [catalog.facet("anchors"), catalog.facet("appliesTo")];
  const rows = [subjects, callers, importers].flatMap((places) => {
    const byPath = groupByPath<Target>(places);
    const paths = [...byPath.keys()];
    const anchored = anchors.filter(([, own]) =>
      own.some((anchor) => byPath.get(anchor.path)?.some((place) => overlap(anchor, place))),
    );
    const applying = globs.filter(([, own]) => own.some((glob) => paths.some((path) => matchesGlob(glob, path))));
    return [anchored, applying].flatMap((found) =>
      newestRows(
        catalog,
        found.flatMap(([row]) => (entries.mask[row] ? row : [])),
      ),
    );
  });
  return [...new Set(rows)];
}

/** In one file: whether either is the whole of it, or one symbol holds the other. */
function overlap({ symbol: a }: Target, { symbol: b }: Target): boolean {
  return a === undefined || b === undefined || `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);
}

/** At most `limit` lines for each list, and a count of the rest. */
export function impactText(found: Impact, rows: number[], describer: Describer, limit: number): string {
  const section = <Item>(heading: string, items: Item[], lineOf: (item: Item) => string): string => {
    const lines = items.slice(0, limit).map((item) => `- ${lineOf(item)}\n`);
    const rest = items.length > limit ? `${items.length - limit} more not shown. Raise the limit to see them.\n` : "";
    return `## ${heading}\n${lines.join("") || "None.\n"}${rest}`;
  };
  return [
    section("Defined", found.definitions, placeLine),
    section("Imported by", found.importers, placeLine),
    section("Called by", found.callers, placeLine),
    section("Entries", rows, (row) => describer.label(row)),
    BY_SYNTAX,
  ].join("");
}

function placeLine(place: Impact["definitions"][number] & Partial<Impact["callers"][number]>): string {
  const { path, line, symbol, to, depth = 1, byNameOnly } = place;
  const notes = [to && depth > 1 && `depth ${depth}, through ${briefSpec(to)}`, byNameOnly && "by name only"];
  const words = [`${path}:${line}`, symbol, ...notes.map((note) => note && `(${note})`)];
  return inert(shorten(oneLine(words.filter(Boolean).join(" ")), LINE_BYTES));
}
