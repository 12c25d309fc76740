import type { Catalog } from "../catalog/catalog.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import { writtenLinks } from "../links/edges.ts";
import { Resolver } from "../links/resolver.ts";
import type { Fault } from "./diagnostic.ts";

/** Links of active entries that lead to no entry, or to several. History is left as it was written. */
export function brokenLinks(catalog: Catalog): (Fault & { row: number })[] {
  const resolver = new Resolver(catalog);
  return writtenLinks(catalog).flatMap(({ from: row, target, kind }): (Fault & { row: number })[] => {
    if (kind === "supersedes" || stateOf(catalog, row) !== "active") return [];
    const { length } = resolver.resolve(row, target);
    if (length === 1) return [];
    const where = kind === "related" ? { row, field: kind } : { row, wikilink: target };
    // A target is free text, and so may be what the scan found.
    const link = catalog.withheld().has(row) ? "a link" : kind === "related" ? `related id ${target}` : `[[${target}]]`;
    const fault: Fault =
      length === 0
        ? {
            code: "link_dead",
            message: `${link} leads to no entry`,
            hint: "Correct or remove it. After a retitle, run `engram curate --apply --only links`.",
          }
        : { code: "link_ambiguous", message: `${link} could mean ${length} entries`, hint: "Link by id or file name." };
    return [{ ...fault, ...where }];
  });
}
