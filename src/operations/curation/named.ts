import type { Catalog } from "../../catalog/catalog.ts";
import { shortId } from "../../catalog/ids.ts";

/** How a report refers to an entry. */
export function named(catalog: Catalog, row: number): Record<"id" | "shortId" | "title", string> {
  const { id, title } = catalog.summary(row);
  return { id, shortId: shortId(catalog, row, id), title };
}
