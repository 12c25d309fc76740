import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import { shortId } from "../../catalog/ids.ts";
import { newestRows } from "../../catalog/order.ts";
import { readWarnings } from "../../catalog/problems.ts";
import { Selection } from "../../catalog/select.ts";
import { TYPES } from "../../entry/fields.ts";
import { defineOperation } from "../operation.ts";
import { described } from "../shapes.ts";
import { entryChanges } from "./entry-changes.ts";
import { REASONS, type Reason, touchedEntries } from "./touched.ts";

function itemSchema() {
  return z.object({
    id: z.string(),
    shortId: z.string(),
    type: z.enum(TYPES),
    withheld: described(z.literal(true), "The scan found something in it, so none of its text is given."),
    title: z.optional(z.string()),
    body: z.optional(z.string()),
    fields: described(z.array(z.string()), "The names of the fields that changed, and body."),
    by: described(z.array(z.object({ id: z.string(), shortId: z.string() })), "The entries that supersede it."),
    reasons: z.optional(z.array(z.object({ code: z.enum(REASONS), target: z.optional(z.string()) }))),
  });
}

export type DiffItem = z.infer<ReturnType<typeof itemSchema>>;

/** What a range of commits did to project memory, and which memories are about the code that it changed. */
export const diff = defineOperation({
  input: z.strictObject({
    range: described(z.string(), "A..B, A...B, or one ref to compare with the files on disk. By default HEAD."),
  }),
  output: () =>
    z.object({
      from: z.nullable(z.string()),
      to: z.nullable(z.string()),
      added: z.array(itemSchema()),
      edited: z.array(itemSchema()),
      superseded: z.array(itemSchema()),
      removed: z.array(itemSchema()),
      touched: z.array(itemSchema()),
      warnings: z.array(z.string()),
    }),
  async run(workspace, input) {
    const { root, range, paths, older, newer } = await (await import("./sides.ts")).sidesOf(workspace, input.range);
    // The result may be published, so it is read as an agent would: warnings then name no file.
    const reader = { ...workspace, agent: true };
    return readCatalog(reader, older, (before) =>
      readCatalog(reader, newer, async (after) => {
        const { added, edited, superseded, removed } = entryChanges(before, after, paths);
        return {
          from: range.from ?? null,
          to: range.to ?? null,
          added: await itemsOf(after, added),
          edited: await itemsOf(after, edited),
          superseded: await itemsOf(after, superseded),
          removed: await itemsOf(before, removed),
          touched: await itemsOf(after, await touchedEntries(after, root, range, paths)),
          warnings: readWarnings(after, new Selection(0)),
        };
      }),
    );
  },
});

/** Accepted secrets and the scan's policy make no difference here: a comment is read by more people than a file. */
async function itemsOf(catalog: Catalog, found: { row: number; reasons?: Reason[] }[]): Promise<DiffItem[]> {
  if (found.length === 0) return [];
  const { scanText } = await import("../../scan/scan.ts");
  const details = new Map(found.map(({ row, ...detail }) => [row, detail]));
  const items: DiffItem[] = [];
  for (const row of newestRows(catalog, [...details.keys()])) {
    const { id, type, title, body } = catalog.entry(row);
    const { reasons, ...detail } = details.get(row) ?? {};
    const quoted = [title, body, ...(reasons ?? []).map(({ target }) => target)].join("\n");
    const withheld = catalog.hides(row) || (await scanText(quoted)).length > 0;
    items.push({
      id,
      shortId: shortId(catalog, row, id),
      type,
      ...(withheld ? { withheld } : { title, body }),
      ...detail,
      ...(reasons && { reasons: withheld ? reasons.map(({ code }) => ({ code })) : reasons }),
    });
  }
  return items;
}
