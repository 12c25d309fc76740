import { Resolver } from "../../links/resolver.ts";
import type { Callout } from "../../text/callouts.ts";
import { oneLine } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import { wikilinksIn } from "../../text/wikilinks.ts";
import type { Step } from "../step.ts";
import type { Survey } from "../survey.ts";

const QUOTE_BYTES = 300;
const MOST_MERGED = 4;

const asksToDelete = (callouts: Callout[]): boolean => callouts.every(({ kind }) => kind === "delete");

export const feedback: Step = {
  fixes: (survey) =>
    withCallouts(survey)
      .filter(([, callouts]) => asksToDelete(callouts))
      .map(([row]) => ({
        rows: [row],
        message: "a [!delete] callout archives it",
        apply: (draft) => draft.patch(row, { status: "archived" }),
      })),
  judgement: {
    ask: "A person left this feedback in the first entry. Replace the entries with one text that follows it, without the callout.",
    actions: ["replace", "archive"],
    find(survey) {
      const resolver = new Resolver(survey.catalog);
      return withCallouts(survey).flatMap(([row, callouts]) => {
        if (asksToDelete(callouts)) return [];
        const partners = callouts
          .flatMap(({ kind, text }) => (kind === "merge" ? namesIn(text) : []))
          .map((name) => resolver.resolve(row, name))
          .flatMap((rows) => (rows.length === 1 ? rows : []));
        const message = callouts.map(({ kind, text }) => `[!${kind}] ${oneLine(text)}`).join(" ");
        const rows = [...new Set([row, ...partners])].filter((each) => survey.has(each));
        return { rows: rows.slice(0, MOST_MERGED), message: shorten(message, QUOTE_BYTES) };
      });
    },
  },
};

function withCallouts({ catalog, rows }: Survey): [number, Callout[]][] {
  const callouts = new Map(catalog.facet("callouts"));
  return rows.filter((row) => callouts.has(row)).map((row) => [row, callouts.get(row) ?? []]);
}

/** Its wikilinks; failing those, what may be a title or an id. */
function namesIn(text: string): string[] {
  const targets = wikilinksIn(text).map(({ target }) => target);
  return targets.length > 0
    ? targets
    : [text.replace(/^(?:with|into) /i, ""), ...(text.match(/\b(?:\w{8,}|\d{4})\b/g) ?? [])];
}
