import { describeProblem } from "../entry/problem.ts";
import { counted, oneLine } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import type { Catalog } from "./catalog.ts";

const FILE_NAME_BYTES = 100;

/** One bounded warning for all the files that could not be read, naming the first few. */
export function unreadableWarnings(catalog: Catalog, named = 3): string[] {
  const problems = catalog
    .facet("problem")
    .map(([row, problem]) => describeProblem(shorten(oneLine(catalog.name(row)), FILE_NAME_BYTES), problem))
    .sort();
  if (problems.length === 0) return [];
  const shown = named > 0 ? ` (${problems.slice(0, named).join("; ")}${problems.length > named ? "; …" : ""})` : "";
  return [`Skipped ${counted(problems.length, "unreadable file")}${shown}. Run \`engram check\`.`];
}
