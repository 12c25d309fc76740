import MiniSearch from "minisearch";
import { isStopWord } from "../../text/stop-words.ts";
import { allParts } from "../../text/words.ts";
import type { Snapshot } from "../document.ts";
import { BOOSTS, INDEX_OPTIONS } from "../export-index.ts";
import type { Source } from "./source.ts";

const SHORTEST_TYPO = 4;
/** Edits allowed per letter. Swapping two letters counts as two. */
const TYPO_SHARE = 0.25;

/** Answers from the data inside an exported page. */
export function snapshotSource({ overview, entries, graph }: Snapshot, savedIndex: string): Source {
  const byId = new Map(entries.map((each) => [each.entry.id, each]));
  let loaded: MiniSearch | undefined;
  const ranked = (query: string): Snapshot["entries"] => {
    loaded ??= MiniSearch.loadJSON(savedIndex, INDEX_OPTIONS);
    const index = loaded;
    const isUnknown = (term: string): boolean => index.search(term, { prefix: true }).length === 0;
    const found = index.search(query, {
      boost: BOOSTS,
      tokenize: queryWords,
      prefix: (_, at, terms) => at >= terms.length - 2,
      fuzzy: (term) => term.length >= SHORTEST_TYPO && isUnknown(term) && TYPO_SHARE,
    });
    return found.flatMap(({ id }) => entries[id] ?? []);
  };
  return {
    overview: async () => overview,
    async search({ query, type, tags = [], all, offset = 0, limit = entries.length }) {
      const hits = (query.trim() ? ranked(query) : entries).filter(
        ({ brief }) =>
          (all || !brief.state) &&
          (!type || brief.type === type) &&
          tags.every((tag) => brief.tags.some((own) => own.toLowerCase() === tag.toLowerCase())),
      );
      const results = hits.slice(offset, offset + limit).map(({ brief, gist }) => ({ ...brief, snippet: gist }));
      return { total: hits.length, results };
    },
    async show({ id }) {
      const found = byId.get(id);
      if (!found) throw new Error(`This page has no entry with the id "${id}".`);
      return { ...found, state: found.brief.state };
    },
    async neighbours({ id }) {
      const edges = graph.edges.filter(({ source, target }) => source === id || target === id);
      const ends = edges.flatMap(({ source, target }) => [source, target]);
      return { edges, nodes: ends.flatMap((end) => byId.get(end)?.brief ?? []) };
    },
    graph: async (_, all) => ({ ...graph, nodes: graph.nodes.filter(({ state }) => all || !state) }),
  };
}

function queryWords(query: string): string[] {
  const words = allParts(query);
  const telling = words.filter((word) => !isStopWord(word));
  return telling.length > 0 ? telling : words;
}
