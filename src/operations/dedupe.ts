import * as z from "zod/mini";
import { planDedupe } from "../check/repairs.ts";
import { storeToWrite } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";
import { applyRepairs, repairedSchema } from "./repair.ts";
import { writeScope } from "./shapes.ts";

/** Gives new ids to all but the oldest of the entries that share one. Links to that id stay with the oldest. */
export const dedupe = defineOperation({
  input: z.strictObject({ scope: writeScope() }),
  output: () => z.object({ fixed: z.array(repairedSchema()) }),
  async run(workspace, { scope }) {
    const store = storeToWrite(workspace, scope);
    return { fixed: await applyRepairs(workspace, store, (catalog) => planDedupe(catalog, store)) };
  },
});
