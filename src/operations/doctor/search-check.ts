import { readCatalog } from "../../catalog/catalog.ts";
import { newestRows } from "../../catalog/order.ts";
import { select } from "../../catalog/select.ts";
import { parseQuery } from "../../search/query.ts";
import { Ranking } from "../../search/rank.ts";
import { storesToRead } from "../../store/stores.ts";
import { allParts } from "../../text/words.ts";
import { type Check, fine, warning } from "./finding.ts";

const SAMPLED = 20;
const RESULTS_SEEN = 10;

/** Searches for entries of every age by the words of their own titles. */
export const checkSearch: Check = (workspace) =>
  readCatalog(workspace, storesToRead(workspace, "all"), (catalog) => {
    const active = select(catalog);
    const stride = Math.ceil(active.size / SAMPLED);
    const sample = newestRows(catalog, active.rows()).filter((_, place) => place % stride === 0);
    const lost = sample.filter((row) => {
      const query = parseQuery(allParts(catalog.summary(row).title).join(" "));
      return !new Ranking(catalog, active, query).best(RESULTS_SEEN).includes(row);
    });
    if (sample.length === 0) return [];
    const message = `${sample.length - lost.length} of ${sample.length} sampled entries were found by their titles.`;
    if (lost.length === 0) return [fine(message)];
    const ids = lost.map((row) => catalog.summary(row).id).join(", ");
    return [
      warning(
        `${message} Not found: ${ids}`,
        "Give them titles that set them apart, or run `engram curate` to merge copies.",
      ),
    ];
  });
