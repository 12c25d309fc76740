import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { stateCode } from "../catalog/layout.ts";
import { stateOf, statesOf } from "../catalog/lifecycle.ts";
import { addTo } from "../text/lists.ts";
import type { Fault } from "./diagnostic.ts";

/** A fault of one entry, with the command that settles it. */
export interface EntryFault extends Fault {
  row: number;
  command: string;
}

/** A rule that looks across the entries of one store. Both `check` and `review` report what it finds. */
export type StoreRule = (catalog: Catalog) => EntryFault[] | Promise<EntryFault[]>;

export const LIFECYCLE_RULES: StoreRule[] = [reviewDue, expired, missingPredecessors, forks, cycles];

/** A command line for the entry at `row`, in its scope. */
export function commandFor(catalog: Catalog, row: number, verb: string, flags = ""): string {
  const scope = catalog.store(row).scope === "personal" ? "--scope personal" : "";
  return ["engram", verb, catalog.ids()[row], flags, scope].filter(Boolean).join(" ");
}

function settledByEdit(catalog: Catalog, row: number, flags: string, fault: Fault): EntryFault {
  const command = commandFor(catalog, row, "edit", flags);
  return { ...fault, row, command, hint: `${fault.hint}: ${command}` };
}

function reviewDue(catalog: Catalog): EntryFault[] {
  return catalog
    .facet("reviewAfter")
    .filter(([row, date]) => Date.parse(date) <= catalog.now && ["active", "expired"].includes(stateOf(catalog, row)))
    .map(([row, date]) =>
      settledByEdit(catalog, row, "--review-after 90d", {
        code: "review_due",
        field: "reviewAfter",
        message: `it has been due for review since ${date.slice(0, 10)}`,
        hint: "If it is still true",
      }),
    );
}

function expired(catalog: Catalog): EntryFault[] {
  return rowsWhere(statesOf(catalog), stateCode("expired")).map((row) =>
    settledByEdit(catalog, row, "--status archived", {
      code: "expired",
      field: "expires",
      message: `it expired on ${catalog.summary(row).expires?.slice(0, 10)}`,
      hint: "Give it a later --expires, or archive it",
    }),
  );
}

function missingPredecessors(catalog: Catalog): EntryFault[] {
  const successors = catalog.facet("supersedes");
  const ids = new Set(successors.length > 0 ? catalog.ids().filter((_, row) => catalog.live[row]) : []);
  return successors
    .filter(([, id]) => !ids.has(id))
    .map(([row, id]) =>
      settledByEdit(catalog, row, "--clear-supersedes", {
        code: "supersedes_not_found",
        field: "supersedes",
        message: `it supersedes ${id}, which is not in this store`,
        hint: "If that entry is gone for good",
      }),
    );
}

function forks(catalog: Catalog): EntryFault[] {
  const active = catalog.facet("supersedes").filter(([row]) => stateOf(catalog, row) === "active");
  const byPredecessor = new Map<string, number[]>();
  for (const [row, id] of active) addTo(byPredecessor, id, row);
  return [...byPredecessor].flatMap(([id, rows]) => {
    if (rows.length < 2) return [];
    const [first, second] = rows.map((row) => catalog.ids()[row]).sort();
    return rows.map((row) =>
      settledByEdit(catalog, row, "--status archived", {
        code: "supersession_fork",
        field: "supersedes",
        message: `it and ${catalog.ids()[row] === first ? second : first} are both active, and both supersede ${id}`,
        hint: "Keep one, and archive the other",
      }),
    );
  });
}

/** Every entry on a cycle is inactive, so their knowledge would vanish unnoticed. */
function cycles(catalog: Catalog): EntryFault[] {
  const links = new Map(catalog.facet("supersedes").map(([row, id]) => [catalog.ids()[row] as string, { row, id }]));
  const walkOf = new Map<string, string>();
  const rows: number[] = [];
  for (const start of links.keys()) {
    let id: string | undefined = start;
    for (; id !== undefined && !walkOf.has(id); id = links.get(id)?.id) walkOf.set(id, start);
    if (id === undefined || walkOf.get(id) !== start) continue;
    // The walk met its own trail at `id`, so go once round from there.
    for (let link = links.get(id); link; link = link.id === id ? undefined : links.get(link.id)) rows.push(link.row);
  }
  return rows.map((row) =>
    settledByEdit(catalog, row, "--clear-supersedes", {
      code: "supersession_cycle",
      field: "supersedes",
      message: "following supersedes from it leads back to it",
      hint: "On the oldest entry of the cycle, run",
    }),
  );
}
