import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { patchEntry } from "../../entry/patch.ts";
import { EngramError } from "../../errors.ts";
import { storeToWrite } from "../../store/stores.ts";
import { spellInvisible } from "../../text/printable.ts";
import { fileToChange } from "../locate.ts";
import { defineOperation } from "../operation.ts";
import { reviseEntry } from "../revise.ts";
import { described, entryResultSchema, writeScope } from "../shapes.ts";
import { type Proof, prove, timeoutInput } from "./evidence.ts";

const REFUSALS: Partial<Record<Proof["result"], string>> = {
  unapproved: "was not run, because you have not approved it",
  blocked: "was not run, because the guard objects",
  failed: "failed",
  "timed-out": "did not finish",
};

/** Closes a task once its evidence passes, and archives it so that agents stop being told of it. */
export const finishTask = defineOperation({
  input: z.strictObject({
    id: z.string(),
    scope: writeScope(),
    force: described(z.boolean(), "Close it without running the evidence."),
    timeout: timeoutInput(),
  }),
  output: entryResultSchema,
  async run(workspace, { id: typed, scope, force, timeout }) {
    const store = storeToWrite(workspace, scope);
    const { entry } = await readCatalog(workspace, [store], (catalog) =>
      fileToChange(workspace, catalog, store, typed),
    );
    const { id, task } = entry;
    if (!task) throw new EngramError("refused", `${id} is not a task.`, "`engram task list` shows them.");
    // Before the lock is taken: evidence can be slow, and may run engram itself.
    if (!force && task.state === "open") {
      const { result, detail } = await prove(workspace, { id, scope: store.scope, evidence: task.evidence }, timeout);
      if (REFUSALS[result]) {
        const message = `${id} stays open. Its evidence ${REFUSALS[result]}: ${spellInvisible(task.evidence ?? "")}`;
        throw new EngramError("refused", message, `${detail ? `${detail}\n` : ""}--force closes it anyway.`);
      }
    }
    return reviseEntry(workspace, store, id, (_, { text, entry: now }) => {
      if (!now.task || now.task.evidence !== task.evidence) {
        throw new EngramError("refused", `The evidence of ${id} changed while it ran.`, "Run the command again.");
      }
      if (now.task.state === "done") return { text, warnings: ["It was already done."] };
      // Archiving would lift a guard.
      const status = now.status === "superseded" || now.guard ? undefined : "archived";
      return { text: patchEntry(text, { task: { ...now.task, state: "done" }, status }), addsNoText: true };
    });
  },
});
