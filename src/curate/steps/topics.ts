import { topicsOf } from "../../links/topics.ts";
import type { Step } from "../step.ts";

/** The `sourceRef` of a summary, by which a later run knows that its topic has one. */
export const SUMMARY_SOURCE = "engram curate: topic";
const LEAST_ENTRIES = 5;
const ENTRIES_SHOWN = 12;

export const topics: Step = {
  judgement: {
    ask: "Would a short overview of these help a newcomer? If so, summarize them, stating only what they say.",
    actions: ["summarize"],
    find({ catalog, links }) {
      const summaries = catalog
        .facet("related")
        .filter(([row]) => links.graph.hasNode(row) && catalog.summary(row).sourceRef === SUMMARY_SOURCE);
      const covered = new Set(summaries.flatMap(([row]) => links.graph.neighbors(row).map(Number)));
      return topicsOf(catalog, links)
        .filter(({ rows }) => rows.length >= LEAST_ENTRIES && !rows.some((row) => covered.has(row)))
        .map(({ label, rows }) => ({
          rows: rows.slice(0, ENTRIES_SHOWN),
          message: `${label}: ${rows.length} entries have no overview`,
        }));
    },
  },
};
