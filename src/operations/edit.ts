import * as z from "zod/mini";
import type { Catalog } from "../catalog/catalog.ts";
import { successorsOf } from "../catalog/lifecycle.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Entry, Patch } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { storeToWrite } from "../store/stores.ts";
import { anchorPatch, droppedAnchors } from "./anchor-input.ts";
import { FIELD_INPUT, patchOf, withFullIds } from "./field-input.ts";
import { guardPatch } from "./guard/field.ts";
import { defineOperation } from "./operation.ts";
import { reviseEntry } from "./revise.ts";
import { allowSecretsInput, changeScope, described, entryResultSchema } from "./shapes.ts";

export const CLEARABLE = [
  "tags",
  "author",
  "status",
  "supersedes",
  "reviewAfter",
  "expires",
  "sourceType",
  "sourceRef",
  "aliases",
  "related",
  "appliesTo",
  "triggers",
  "importance",
  "anchors",
  "guard",
] as const;

/** Changes the given fields of an entry, and nothing else in its file but `updated`. */
export const edit = defineOperation({
  input: z.strictObject({
    id: z.string(),
    ...FIELD_INPUT,
    append: described(z.boolean(), "Add body to the end instead of replacing."),
    clear: described(z.array(z.enum(CLEARABLE)), "Fields to remove."),
    scope: changeScope(),
    allowSecrets: allowSecretsInput(),
  }),
  output: entryResultSchema,
  async run(workspace, { id, scope, append, allowSecrets, clear = [], ...input }) {
    const store = storeToWrite(workspace, scope);
    const given = { ...patchOf(input, workspace.now()), ...(await anchorPatch(workspace, store, input.anchors)) };
    if (given.body === "" || (append && given.body === undefined)) {
      throw new EngramError(
        "refused",
        "The new text is empty, so the entry was left as it is.",
        "Give the text to write.",
      );
    }
    const setsGuard = input.guard !== undefined || input.guardLevel !== undefined;
    for (const name of clear) {
      if (name in given || (name === "guard" && setsGuard))
        throw new EngramError("usage", `${name} cannot be both set and cleared.`, "Choose one.");
      Object.assign(given, { [name]: name === "tags" ? [] : null });
    }
    if (Object.keys(given).length === 0 && !allowSecrets && !setsGuard)
      throw new EngramError("usage", "There is nothing to change.", "Give a field or a new body.");

    return reviseEntry(workspace, store, id, async (catalog, { row, text, entry }) => {
      const patch = withFullIds(catalog, given, entry.related);
      Object.assign(patch, await guardPatch(input, entry.guard));
      if (append && entry.body) patch.body = `${entry.body}\n\n${given.body}`;
      if (patch.pinned === null && !entry.pinned) delete patch.pinned;
      const onlyRetires =
        Object.keys(patch).length === 1 && (patch.status === "archived" || patch.status === "superseded");
      return {
        text: patchEntry(text, patch),
        allowSecrets,
        addsNoText: onlyRetires,
        warnings: [...lineageNotes(catalog, row, entry, patch), ...droppedAnchors(entry.anchors, patch)],
      };
    });
  },
});

function lineageNotes(catalog: Catalog, row: number, { supersedes }: Entry, patch: Patch): string[] {
  const revives = patch.status === "active" || patch.status === null;
  const successors = revives ? successorsOf(catalog, row).map((other) => catalog.summary(other).id) : [];
  const notes = successors
    .sort()
    .map((id) => `It stays inactive while ${id} supersedes it: engram edit ${id} --clear-supersedes`);
  if (supersedes && patch.supersedes !== undefined && patch.supersedes !== supersedes) {
    notes.push(`${supersedes} keeps its status. To bring it back: engram edit ${supersedes} --clear-status`);
  }
  return notes;
}
