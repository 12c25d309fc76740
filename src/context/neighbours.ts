import type { Catalog } from "../catalog/catalog.ts";
import { bestRows } from "../catalog/order.ts";
import type { Selection } from "../catalog/select.ts";
import { edgesAround } from "../links/near.ts";
import { type Budget, type Delivery, Describer } from "./delivery.ts";
import { inert } from "./frame.ts";

const HEADING = "## Linked with these\n";
const LEADING_MATCHES = 3;
const MOST_NEIGHBOURS = 5;

/** Adds a line for each of the entries one link from the best matches, as far as the budget has room left. */
export function withNeighbours(catalog: Catalog, entries: Selection, delivery: Delivery, budget: Budget): Delivery {
  const leading = delivery.rows.slice(0, LEADING_MATCHES);
  const closeness = new Float64Array(catalog.rows);
  const found = new Set<number>();
  for (const { from, to, kind } of edgesAround(catalog, leading)) {
    const [match, other] = leading.includes(from) ? [from, to] : [to, from];
    if (!entries.mask[other] || delivery.rows.includes(other)) continue;
    closeness[other] =
      (closeness[other] as number) + (LEADING_MATCHES - leading.indexOf(match)) * (kind === "anchor" ? 1 : 2);
    found.add(other);
  }
  const describer = new Describer(catalog, budget.marks);
  const rows = [...delivery.rows];
  let text = delivery.text + HEADING;
  for (const row of bestRows(catalog, [...found], closeness, MOST_NEIGHBOURS)) {
    const { gist } = catalog.summary(row);
    const longer = `${text}- ${describer.label(row)}${gist && `: ${inert(gist)}`}\n`;
    if (rows.length >= budget.entries || Buffer.byteLength(longer) > budget.bytes) continue;
    text = longer;
    rows.push(row);
  }
  return rows.length > delivery.rows.length ? { ...delivery, text, rows } : delivery;
}
