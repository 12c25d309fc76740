import { describeProblem } from "../entry/problem.ts";
import { counted, oneLine } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import type { Catalog } from "./catalog.ts";
import type { Selection } from "./select.ts";

const FILE_NAME_BYTES = 100;
const FILES_NAMED = 3;

/** What a read left out: one bounded warning for unreadable files, and one for the entries withheld from a selection. */
export function readWarnings(catalog: Catalog, { withheld }: Selection): string[] {
  const kept = `Withheld ${counted(withheld, "entry", "entries")} with scan findings; see \`engram check\`.`;
  return [...unreadableWarning(catalog), ...(withheld > 0 ? [kept] : [])];
}

function unreadableWarning(catalog: Catalog): string[] {
  const problems = catalog
    .facet("problem")
    .map(([row, problem]) => describeProblem(shorten(oneLine(catalog.name(row)), FILE_NAME_BYTES), problem))
    .sort();
  if (problems.length === 0) return [];
  const more = problems.length > FILES_NAMED ? "; …" : "";
  // A file's name is unscanned text from the repository, so an agent gets only the count.
  const named = catalog.forAgent ? "" : ` (${problems.slice(0, FILES_NAMED).join("; ")}${more})`;
  return [`Skipped ${counted(problems.length, "unreadable file")}${named}; run \`engram check\`.`];
}
