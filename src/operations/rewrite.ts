import * as z from "zod/mini";
import { readCatalog } from "../catalog/catalog.ts";
import { parseEntry } from "../entry/parse.ts";
import { describeProblem } from "../entry/problem.ts";
import { EngramError } from "../errors.ts";
import { storeToWrite } from "../store/stores.ts";
import { fileToChange } from "./locate.ts";
import { defineOperation } from "./operation.ts";
import { reviseEntry } from "./revise.ts";
import { allowSecretsInput, changeScope, entryResultSchema } from "./shapes.ts";

/** The text of the file that a write with this id and scope would change. */
export const sourceOf = defineOperation({
  input: z.strictObject({ id: z.string(), scope: changeScope() }),
  output: () => z.object({ id: z.string(), title: z.string(), text: z.string() }),
  async run(workspace, { id, scope }) {
    const store = storeToWrite(workspace, scope);
    const { entry, text } = await readCatalog(workspace, [store], (catalog) =>
      fileToChange(workspace, catalog, store, id),
    );
    return { id: entry.id, title: entry.title, text };
  },
});

/** Replaces an entry's whole file with `text`, as an editor does, unless the file is no longer `base`. */
export const rewrite = defineOperation({
  input: z.strictObject({
    id: z.string(),
    base: z.string(),
    text: z.string(),
    scope: changeScope(),
    allowSecrets: allowSecretsInput(),
  }),
  output: entryResultSchema,
  async run(workspace, { id, base, text, scope, allowSecrets }) {
    const store = storeToWrite(workspace, scope);
    const edited = parseEntry(text, store.scope);
    if ("code" in edited)
      throw new EngramError("refused", `${describeProblem("The edited text", edited)}.`, edited.hint);
    return reviseEntry(workspace, store, id, (_, before) => {
      if (before.text !== base)
        throw new EngramError("refused", "The entry changed while you were editing it.", "Edit it again.");
      if (edited.id !== before.entry.id)
        throw new EngramError("refused", "An entry's id cannot change.", "Add a new entry instead.");
      return { text, allowSecrets };
    });
  },
});
