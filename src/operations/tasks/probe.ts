import * as z from "zod/mini";
import { DAY_MS } from "../../entry/dates.ts";
import { defineOperation } from "../operation.ts";
import { atLeast, readScope } from "../shapes.ts";
import { proofSchema, prove, timeoutInput } from "./evidence.ts";
import { listTasks, taskSchema } from "./list.ts";

export const STALE_DAYS = 14;

/** Says of each open task whether its evidence already passes, or it has lain untouched. It changes nothing. */
export const probeTasks = defineOperation({
  input: z.strictObject({ scope: readScope(), staleDays: atLeast(0), timeout: timeoutInput() }),
  output: () =>
    z.object({
      results: z.array(z.extend(taskSchema(), { status: z.enum(["open", "stale", "finished"]), proof: proofSchema() })),
      warnings: z.array(z.string()),
    }),
  async run(workspace, { scope, staleDays = STALE_DAYS, timeout }) {
    const { results: tasks, warnings } = await listTasks(workspace, { scope });
    const results = [];
    for (const task of tasks) {
      const proof = await prove(workspace, task, timeout);
      const isStale = workspace.now() - Date.parse(task.updated) >= staleDays * DAY_MS;
      results.push({
        ...task,
        status: proof.result === "passed" ? "finished" : isStale ? "stale" : "open",
        proof,
      } as const);
    }
    return { results, warnings };
  },
});
