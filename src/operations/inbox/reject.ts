import * as z from "zod/mini";
import { requireEntryFile } from "../../store/entry-file.ts";
import { recordRejections } from "../../store/rejections.ts";
import { storeOf } from "../../store/stores.ts";
import { writeChanges } from "../../write/write.ts";
import { defineOperation } from "../operation.ts";
import { CHOICE_INPUT, chosenRows } from "./choice.ts";

/** Deletes proposals, and sees to it that their sources do not bring them again. */
export const rejectProposals = defineOperation({
  input: z.strictObject(CHOICE_INPUT),
  output: () =>
    z.object({ rejected: z.array(z.object({ id: z.string(), title: z.string() })), warnings: z.array(z.string()) }),
  async run(workspace, choice) {
    const store = storeOf(workspace, "inbox");
    const { plan, warnings } = await writeChanges(workspace, [store], (inbox) => {
      const files = chosenRows(inbox, choice).map((row) => requireEntryFile(store, inbox.name(row)));
      // First, so that a crash leaves a proposal to reject again, never one that comes back.
      recordRejections(
        store,
        files.flatMap(({ entry }) => entry.sourcePart ?? []),
      );
      return { changes: files.map((before) => ({ action: "reject" as const, store, before })) };
    });
    return { rejected: plan.changes.map(({ before: { entry } }) => ({ id: entry.id, title: entry.title })), warnings };
  },
});
