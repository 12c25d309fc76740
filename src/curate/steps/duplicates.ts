import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../entry/schema.ts";
import { addTo } from "../../text/lists.ts";
import { nameKey } from "../../text/wikilinks.ts";
import { combinedFields } from "../combine.ts";
import type { Fix, Step } from "../step.ts";
import type { Survey } from "../survey.ts";

/** Fields that one entry cannot hold two of. */
const SINGLE = ["type", "expires", "reviewAfter", "task"] as const;
const KEEPERS_TRIED = 8;

export const duplicates: Step = {
  fixes: exactCopies,
  judgement: {
    ask: "Do these say the same? If so, replace both with one text that loses no fact, or keep the one that says it all.",
    actions: ["replace", "keep", "link"],
    find({ pairs, catalog }) {
      // Relating two entries is how a team records that it means to keep both.
      const names = (from: number, to: number): boolean =>
        catalog.summary(from).related?.includes(catalog.summary(to).id) ?? false;
      return pairs
        .filter(({ isDuplicate, rows: [a, b] }) => isDuplicate && !names(a, b) && !names(b, a))
        .map(({ rows }) => ({ rows, message: "they seem to say the same" }));
    },
  },
};

function exactCopies({ catalog, rows }: Survey): Fix[] {
  const titles = catalog.column("titleKey");
  const byTitle = new Map<number | undefined, number[]>();
  for (const row of rows) addTo(byTitle, titles[row], row);
  const fixes: Fix[] = [];
  for (const group of [...byTitle.values()].filter(({ length }) => length > 1)) {
    const entries = group.map((row) => ({ row, entry: catalog.entry(row) }));
    const keepers: typeof entries = [];
    for (const copy of entries.sort((a, b) => b.entry.body.length - a.entry.body.length)) {
      const keeper = keepers.slice(-KEEPERS_TRIED).find(({ entry }) => holdsAllOf(entry, copy.entry));
      if (!keeper) keepers.push(copy);
      else {
        fixes.push({
          rows: [keeper.row, copy.row],
          message: "the first holds all the text of the second, and supersedes it",
          apply(draft) {
            draft.patch(keeper.row, combinedFields([draft.entry(keeper.row), draft.entry(copy.row)]));
            draft.supersede(keeper.row, copy.row);
          },
        });
      }
    }
  }
  return fixes;
}

/** Whole paragraphs only: "deploy on Friday" is also a part of "never deploy on Friday". */
function holdsAllOf(keeper: Entry, copy: Entry): boolean {
  const paragraphs = ({ body }: Entry): string => `\n\n${body.replace(/(?<![ \t])[ \t]+$/gm, "")}\n\n`;
  return (
    keeper.id !== copy.id &&
    nameKey(keeper.title) === nameKey(copy.title) &&
    SINGLE.every((name) => isDeepStrictEqual(keeper[name], copy[name])) &&
    (copy.body === "" || paragraphs(keeper).includes(paragraphs(copy)))
  );
}
