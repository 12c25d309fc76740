import { describeProblem } from "../entry/problem.ts";
import { EngramError } from "../errors.ts";
import { addTo, compareText } from "../text/lists.ts";
import type { Catalog } from "./catalog.ts";
import { entriesWhere } from "./columns.ts";
import { idTailHash, SHORT_ID_LENGTH } from "./layout.ts";
import { newestRows } from "./order.ts";

const CANDIDATES_SHOWN = 5;

/** The live rows with exactly this id. More than one is a fault that `dedupe` repairs. */
export function rowsWithId(catalog: Catalog, id: string): number[] {
  return entriesWhere(catalog, "idTail", idTailHash(id)).filter((row) => catalog.ids()[row] === id);
}

/** The rows of each id that more than one entry has. `catalog` holds one store. */
export function duplicateIds(catalog: Catalog): number[][] {
  const rowsById = new Map<string, number[]>();
  for (const [row, id] of catalog.ids().entries()) {
    if (id && catalog.live[row]) addTo(rowsById, id, row);
  }
  return [...rowsById]
    .filter(([, rows]) => rows.length > 1)
    .sort(([a], [b]) => compareText(a, b))
    .map(([, rows]) => rows);
}

/** The entry that `typed` names: an exact id, else a unique prefix, else a unique suffix. */
export function findRow(catalog: Catalog, typed: string): number | undefined {
  const row = matchRow(catalog, typed);
  if (row === undefined || !catalog.hides(row)) return row;
  const hint = `The user can read it and lift that with: engram trust ${catalog.summary(row).id}`;
  throw new EngramError("refused", "That entry is withheld from agents, because the scan found something in it.", hint);
}

function matchRow(catalog: Catalog, typed: string): number | undefined {
  const wanted = typed.trim().toLowerCase();
  if (!wanted) throw new EngramError("usage", "The id is empty.", "Take one from `engram list` or `engram search`.");
  const exact = rowsWithId(catalog, wanted);
  if (exact.length > 0) return exact.length === 1 ? exact[0] : ambiguous(catalog, typed, exact);
  const [starting, ending]: [number[], number[]] = [[], []];
  catalog.ids().forEach((id, row) => {
    if (id.startsWith(wanted) && catalog.live[row]) starting.push(row);
    if (id.endsWith(wanted) && catalog.live[row]) ending.push(row);
  });
  const unique = [starting, ending].find((rows) => rows.length === 1);
  if (unique) return unique[0];
  if (starting.length + ending.length > 0) return ambiguous(catalog, typed, [...new Set([...starting, ...ending])]);
  refuseUnreadable(catalog, wanted);
  return undefined;
}

export function requireRow(catalog: Catalog, typed: string): number {
  const row = findRow(catalog, typed);
  if (row === undefined) throw notFound(typed);
  return row;
}

export function notFound(
  typed: string,
  hint = "Find its id with `engram search` or `engram list --all`.",
): EngramError {
  return new EngramError("not_found", `No entry has the id "${typed}".`, hint);
}

/** The last eight characters of the row's id, or as many more as it takes to name it alone. */
export function shortId(catalog: Catalog, row: number, id: string): string {
  const rivals = entriesWhere(catalog, "idTail", idTailHash(id)).filter((other) => other !== row);
  const others = rivals.map((other) => catalog.ids()[other] as string).filter((other) => other !== id);
  let length = SHORT_ID_LENGTH;
  while (length < id.length && others.some((other) => other.endsWith(id.slice(-length)))) length++;
  return id.slice(-length);
}

function ambiguous(catalog: Catalog, typed: string, rows: number[]): never {
  const shown = newestRows(catalog, rows, CANDIDATES_SHOWN).map(
    (row) => `\n  ${catalog.forAgent ? catalog.summary(row).id : catalog.path(row)}`,
  );
  const ids = new Set(rows.map((row) => catalog.ids()[row]));
  const oneStore = rows.every((row) => catalog.store(row) === catalog.store(rows[0] as number));
  const hint = ids.size > 1 ? "Type more of the id." : oneStore ? "Run `engram dedupe`." : "Choose one with --scope.";
  throw new EngramError("ambiguous", `"${typed}" names ${rows.length} entries:${shown.join("")}`, hint);
}

/** An entry that someone broke by hand deserves a better answer than "not found". */
function refuseUnreadable(catalog: Catalog, wanted: string): void {
  for (const [row, problem] of catalog.facet("problem")) {
    const id = /(?:^|\/)([^/.-]*)[^/]*$/.exec(catalog.name(row).toLowerCase())?.[1] ?? "";
    if (id.startsWith(wanted) || id.endsWith(wanted)) {
      // A file's name is unscanned text.
      const file = catalog.forAgent ? "That entry's file" : catalog.path(row);
      throw new EngramError("unreadable", `${describeProblem(file, problem)}.`, problem.hint);
    }
  }
}
