import type { Catalog } from "../catalog/catalog.ts";
import { bestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { matchesGlob } from "../text/glob.ts";
import { oneLine } from "../text/printable.ts";
import { fold } from "../text/words.ts";

/** Triggers are looked for in this much of each end of a long text. */
const TRIGGER_REACH = 32 * 1024;
const ANCHORED = 1000;

/** The entries with a trigger phrase that stands in `text`, in any letter case. The longest phrase comes first. */
export function triggeredRows(catalog: Catalog, entries: Selection, text: string): number[] {
  const triggers = text ? catalog.facet("triggers").filter(([row]) => entries.mask[row]) : [];
  if (triggers.length === 0) return [];
  const ends =
    text.length > 2 * TRIGGER_REACH ? `${text.slice(0, TRIGGER_REACH)}\n${text.slice(-TRIGGER_REACH)}` : text;
  const folded = fold(oneLine(ends));
  const strength = (phrases: string[]): number =>
    Math.max(0, ...phrases.map((phrase) => (holdsPhrase(folded, fold(phrase)) ? phrase.length : 0)));
  return strongestFirst(
    catalog,
    triggers.map(([row, phrases]) => [row, strength(phrases)]),
  );
}

/** The entries anchored to one of `paths`, and then those whose `appliesTo` names one, the most specific first. */
export function rowsForPaths(catalog: Catalog, entries: Selection, paths: string[]): number[] {
  if (paths.length === 0) return [];
  const known = new Map<string, number>();
  const specificity = (glob: string): number => {
    if (!known.has(glob))
      known.set(glob, paths.some((path) => matchesGlob(glob, path)) ? 1 + glob.replace(/\*|\{.*\}/g, "").length : 0);
    return known.get(glob) ?? 0;
  };
  const applying = catalog
    .facet("appliesTo")
    .map(([row, globs]): [number, number] => [row, Math.max(0, ...globs.map(specificity))]);
  const anchored = catalog
    .facet("anchors")
    .filter(
      ([row, anchors]) => anchors.some(({ path }) => paths.includes(path)) && catalog.store(row).scope === "project",
    )
    .map(([row]): [number, number] => [row, ANCHORED]);
  return strongestFirst(
    catalog,
    [...applying, ...anchored].filter(([row]) => entries.mask[row]),
  );
}

function strongestFirst(catalog: Catalog, strengths: [row: number, strength: number][]): number[] {
  const found = new Map(strengths.filter(([, strength]) => strength > 0));
  const [keys, importance] = [new Float64Array(catalog.rows), catalog.column("importance")];
  for (const [row, strength] of found) keys[row] = strength + (importance[row] as number);
  return bestRows(catalog, [...found.keys()], keys);
}

/** As whole words: `OOM` is not in `room`. */
function holdsPhrase(text: string, phrase: string): boolean {
  const continues = (inside = "", outside = ""): boolean => /^[a-z0-9]{2}$/.test(inside + outside);
  for (let at = phrase ? text.indexOf(phrase) : -1; at !== -1; at = text.indexOf(phrase, at + 1)) {
    if (!continues(phrase[0], text[at - 1]) && !continues(phrase.at(-1), text[at + phrase.length])) return true;
  }
  return false;
}
