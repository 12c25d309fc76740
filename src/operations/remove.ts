import * as z from "zod/mini";
import { storeToWrite } from "../store/stores.ts";
import { redacted } from "../write/screening.ts";
import { writeChanges } from "../write/write.ts";
import { fileToChange } from "./locate.ts";
import { defineOperation } from "./operation.ts";
import { changeScope, entryResultSchema } from "./shapes.ts";

/** Deletes an entry's file, and returns what it held. */
export const remove = defineOperation({
  input: z.strictObject({ id: z.string(), scope: changeScope() }),
  output: entryResultSchema,
  async run(workspace, { id, scope }) {
    const store = storeToWrite(workspace, scope);
    const { plan, warnings } = await writeChanges(workspace, [store], async (catalog) => {
      const before = await fileToChange(workspace, catalog, store, id);
      const { entry } = before;
      const warnings = entry.supersedes
        ? [`It superseded ${entry.supersedes}. To bring that back: engram edit ${entry.supersedes} --clear-status`]
        : [];
      return {
        entry: { ...entry, path: catalog.path(before.row) },
        changes: [{ action: "remove", store, before } as const],
        warnings,
      };
    });
    return { entry: await redacted(plan.entry), warnings };
  },
});
