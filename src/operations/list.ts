import * as z from "zod/mini";
import { readCatalog } from "../catalog/catalog.ts";
import { shortId } from "../catalog/ids.ts";
import { STATES } from "../catalog/layout.ts";
import { newestRows } from "../catalog/order.ts";
import { readWarnings } from "../catalog/problems.ts";
import { select } from "../catalog/select.ts";
import { TYPES } from "../entry/fields.ts";
import { storesToRead } from "../store/stores.ts";
import { asOfInput, asOfSchema, momentOf, workspaceAsOf } from "./as-of.ts";
import { defineOperation } from "./operation.ts";
import {
  atLeast,
  briefOf,
  briefSchema,
  described,
  lookupScope,
  pageOf,
  pageSchema,
  storedEntrySchema,
  withheldMark,
  withheldSchema,
} from "./shapes.ts";

/** Entries by filter, the last updated first. */
export const list = defineOperation({
  input: () =>
    z.strictObject({
      scope: lookupScope(),
      asOf: asOfInput(),
      type: z.optional(z.enum(TYPES)),
      tags: described(z.array(z.string()), "An entry must have all of them."),
      status: z.optional(z.enum(STATES)),
      pinned: z.optional(z.boolean()),
      all: described(z.boolean(), "Include inactive entries."),
      full: described(z.boolean(), "Include every field and the body."),
      preview: described(z.boolean(), "Include each entry's short id."),
      limit: atLeast(1),
      offset: atLeast(0),
    }),
  output: () =>
    z.extend(
      pageSchema(
        z.object({
          ...z.partial(storedEntrySchema()).shape,
          ...briefSchema().shape,
          withheld: withheldSchema(),
          shortId: z.optional(z.string()),
        }),
      ),
      { asOf: asOfSchema() },
    ),
  async run(given, input) {
    const workspace = await workspaceAsOf(given, input);
    return readCatalog(workspace, storesToRead(workspace, input.scope), (catalog) => {
      const { type, tags, pinned, status, all, offset = 0, limit } = input;
      const entries = select(catalog, { type, tags, pinned, state: status ?? (all ? "any" : "active") });
      const page = newestRows(catalog, entries.rows(), limit && offset + limit).slice(offset);
      const results = page.map((row) => {
        const brief = briefOf(catalog, row);
        return {
          ...brief,
          ...withheldMark(catalog, row),
          ...(input.full && { ...catalog.entry(row), path: catalog.path(row) }),
          ...(input.preview && { shortId: shortId(catalog, row, brief.id) }),
        };
      });
      return { ...momentOf(workspace), ...pageOf(results, entries.size, input, readWarnings(catalog, entries)) };
    });
  },
});
