import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { shortId } from "../../catalog/ids.ts";
import { readWarnings } from "../../catalog/problems.ts";
import { select } from "../../catalog/select.ts";
import { SCOPES } from "../../entry/fields.ts";
import { sourceNameOf } from "../../entry/source-record.ts";
import { storeOf } from "../../store/stores.ts";
import { defineOperation } from "../operation.ts";
import { atLeast, briefOf, briefSchema, described, pageOf, pageSchema } from "../shapes.ts";
import { proposalRows, sourceInput } from "./choice.ts";

/** The proposals that wait, in the order of their sources. */
export const listInbox = defineOperation({
  input: z.strictObject({ source: sourceInput(), limit: atLeast(1), offset: atLeast(0) }),
  output: () =>
    pageSchema(
      z.extend(briefSchema(), {
        shortId: z.string(),
        source: z.string(),
        proposedFor: z.enum(SCOPES),
        supersedes: z.optional(z.string()),
        guard: described(z.string(), "The command that it would guard against."),
      }),
    ),
  run: (workspace, input) =>
    readCatalog(workspace, [storeOf(workspace, "inbox")], (inbox) => {
      const { offset = 0, limit } = input;
      const rows = proposalRows(inbox, input.source);
      const results = rows.slice(offset, limit && offset + limit).map((row) => {
        const summary = inbox.summary(row);
        const { id, proposedFor = "personal" as const, supersedes, guard } = summary;
        const origin = { source: sourceNameOf(summary), proposedFor, supersedes, guard: guard?.command };
        return { ...briefOf(inbox, row), shortId: shortId(inbox, row, id), ...origin };
      });
      return pageOf(results, rows.length, input, readWarnings(inbox, select(inbox, { state: "any" })));
    }),
});
