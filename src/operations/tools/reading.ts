import * as z from "zod/mini";
import { frame, inert, STANDING } from "../../context/frame.ts";
import { firstBytes, shorten } from "../../text/shorten.ts";
import { context } from "../context.ts";
import { search } from "../search.ts";
import { described } from "../shapes.ts";
import { show } from "../show.ts";
import { defineTool } from "./tool.ts";

const RESULTS = { usual: 8, most: 20 };
const BODY_PAGE_BYTES = 6000;
const FIELDS_BYTES = 1500;

export const contextTool = defineTool({
  name: "engram_context",
  description: "A digest of what is recorded: decisions, preferences and lessons. With a query, the matching bodies.",
  effect: "reads",
  input: z.pick(context.input, { query: true, path: true, scope: true }).shape,
  async run(workspace, { scope = "all", ...input }) {
    const { text, omitted } = await context(workspace, { ...input, scope });
    return { text, data: { text, omitted } };
  },
});

export const searchTool = defineTool({
  name: "engram_search",
  description: "Find recorded entries, best first. An empty query lists the newest.",
  effect: "reads",
  input: {
    ...z.pick(search.input, { query: true, scope: true, type: true, tags: true, all: true, offset: true }).shape,
    limit: z.optional(z.int().check(z.gte(1), z.lte(RESULTS.most))),
  },
  async run(workspace, { scope = "all", limit = RESULTS.usual, ...input }) {
    const page = await search(workspace, { ...input, scope, limit, preview: true });
    const { total, nextOffset, warnings } = page;
    const results = page.results.map(
      ({ id, shortId = id, scope, type, updated, state, anchorState, title, snippet = "" }) => ({
        id: shortId,
        title: inert(title),
        type,
        scope,
        updated: updated.slice(0, 10),
        state,
        anchors: anchorState && `code ${anchorState}`,
        snippet: inert(snippet),
      }),
    );
    const lines = results.map(({ id, title, snippet, ...facts }) => {
      const label = `- [${id}] ${title} (${Object.values(facts).filter(Boolean).join(", ")})`;
      return `${label}${snippet && `: ${snippet}`}\n`;
    });
    const more = nextOffset === null ? "" : ` For more, pass offset ${nextOffset}.`;
    const next = total === 0 ? "No entry matches." : `${results.length} of ${total}. Read one with engram_show.${more}`;
    return {
      text: `${warningLines(warnings)}${lines.length > 0 ? frame(lines.join("")) : ""}${next}\n`,
      data: { notice: STANDING, results, total, nextOffset, next, warnings },
    };
  },
});

export const showTool = defineTool({
  name: "engram_show",
  description: "Read one entry in full, by its id or the id's end.",
  effect: "reads",
  input: {
    ...z.pick(show.input, { id: true, scope: true }).shape,
    offset: described(z.int().check(z.gte(0)), "Where to go on in a long body."),
  },
  async run(workspace, { offset = 0, ...input }) {
    const { entry, state, lineage, staleAnchors, warnings } = await show(workspace, input);
    const { id, title, body, path: _, ...fields } = entry;
    const facts = Object.entries({
      state,
      staleAnchors,
      supersededBy: lineage.supersededBy.map((each) => each.id),
      ...fields,
    })
      .filter(([, value]) => value !== undefined && String(value) !== "")
      .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
    const page = firstBytes(body.slice(offset), BODY_PAGE_BYTES);
    const nextOffset = offset + page.length < body.length ? offset + page.length : null;
    const more = nextOffset === null ? "" : `The body goes on: pass offset ${nextOffset}.\n`;
    const shown = frame(inert(`[${id}] ${title}\n${shorten(facts.join("\n"), FIELDS_BYTES)}\n\n${page}\n`));
    const text = warningLines(warnings) + shown + more;
    return { text, data: { id, text, nextOffset } };
  },
});

export function warningLines(warnings: string[] = []): string {
  return warnings.map((warning) => `Warning: ${inert(warning)}\n`).join("");
}
