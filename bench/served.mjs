import { script } from "./measure.mjs";

const search = ({ query }) => ({ query, limit: 10 });
const named = ({ id }) => ({ id });
const nothing = () => ({});
const add = ({ query }) => ({ title: "New entry {call}", body: `A body about ${query}.` });
const edit = ({ id }) => ({ id, body: "Line {call}.", append: true });
const recall = ({ query }) => ({ message: `While I fix the build, remind me: ${query}` });

/** By interface, each call's input. */
const CALLS = {
  mcp: {
    engram_search: search,
    engram_context: nothing,
    engram_show: named,
    engram_add: add,
    engram_edit: edit,
    engram_impact: () => ({ target: "CLAUDE.md" }),
    engram_ingest: () => ({ path: "CLAUDE.md" }),
    engram_status: nothing,
    engram_curate: nothing,
  },
  library: { search, context: nothing, recall, show: named, list: () => ({ limit: 20 }), add, edit },
  page: {
    overview: nothing,
    search,
    show: named,
    linkTargets: named,
    entryStory: named,
    reviewQueue: nothing,
    links: nothing,
  },
};
const SLOW = ["engram_curate", "links"];

export const call = (through, name, input, calls) => [
  script(`${through}-call.mjs`),
  name,
  JSON.stringify(input),
  String(calls),
];

/** Rows for `CASES`: a later call to a process that is already running. */
export const SERVED_CASES = Object.entries(CALLS).flatMap(([through, inputs]) =>
  Object.entries(inputs).map(([name, inputOf]) => ({
    name: `${through}: ${name}`,
    args: (store) => call(through, name, inputOf(store), SLOW.includes(name) ? 1 : 3),
    timesItself: true,
    mostRuns: 3,
  })),
);

const { CHROMIUM_PATH } = process.env;

/** Rows for `CASES`: what a person waits for in the page. */
export const BROWSER_CASES = (CHROMIUM_PATH ? ["load", "search", "graph"] : []).map((step) => ({
  name: `browser: ${step}`,
  args: ({ query }) => [script("browser-step.mjs"), CHROMIUM_PATH, step, query],
  timesItself: true,
  mostRuns: 3,
}));
