import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { readWarnings } from "../../catalog/problems.ts";
import { select } from "../../catalog/select.ts";
import { ALL_SCOPES, TASK_STATES } from "../../entry/fields.ts";
import { storesToRead } from "../../store/stores.ts";
import { tasksIn } from "../../tasks/ledger.ts";
import { defineOperation } from "../operation.ts";
import { described, readScope } from "../shapes.ts";

export function taskSchema() {
  return z.object({
    id: z.string(),
    shortId: z.string(),
    scope: z.enum(ALL_SCOPES),
    title: z.string(),
    brief: z.string(),
    state: z.enum(TASK_STATES),
    evidence: z.optional(z.string()),
    created: z.iso.datetime(),
    updated: z.iso.datetime(),
    path: z.string(),
  });
}

/** The open tasks, oldest first. It runs nothing. */
export const listTasks = defineOperation({
  input: z.strictObject({ scope: readScope(), all: described(z.boolean(), "Include finished tasks.") }),
  output: () => z.object({ results: z.array(taskSchema()), warnings: z.array(z.string()) }),
  run: (workspace, { scope, all }) =>
    readCatalog(workspace, storesToRead(workspace, scope), (catalog) => ({
      results: tasksIn(catalog, all),
      warnings: readWarnings(catalog, select(catalog)),
    })),
});
