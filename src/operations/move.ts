import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { requireRow, rowsWithId } from "../catalog/ids.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import { SCOPES } from "../entry/fields.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import { storeOf } from "../store/stores.ts";
import type { Change } from "../write/change.ts";
import { redacted } from "../write/screening.ts";
import { type StoredEntry, writeChanges } from "../write/write.ts";
import { opposite } from "./locate.ts";
import { defineOperation } from "./operation.ts";
import { allowSecretsInput, described, entryResultSchema } from "./shapes.ts";

/** Carries an entry to the other scope with its id. The copy is written first, so a crash leaves two, never none. */
export const move = defineOperation({
  input: z.strictObject({
    id: z.string(),
    scope: described(z.enum(SCOPES), "Where it is now."),
    to: described(z.enum(SCOPES), "Where it goes."),
    allowSecrets: allowSecretsInput(),
  }),
  output: entryResultSchema,
  async run(workspace, { id, scope, to, allowSecrets }) {
    if (scope && scope === to)
      throw new EngramError("usage", `The entry would move from ${scope} to ${to}.`, "Name one of the two.");
    const stores = SCOPES.map((each) => storeOf(workspace, each));
    const { plan, entries, warnings } = await writeChanges(workspace, stores, (both) => {
      const from = scope ?? (to ? opposite(to) : both.store(requireRow(both, id)).scope);
      const [source, target] = [both.only(from), both.only(opposite(from))];
      const row = requireRow(source, id);
      const before = requireEntryFile(source.store(row), source.name(row));
      const removal: Change = { action: "move", store: source.store(row), before };
      // Its successor stays behind, so the entry has to carry the fact that it was replaced.
      const status = stateOf(source, row) === "superseded" ? "superseded" : before.entry.status;

      const [twin] = rowsWithId(target, before.entry.id);
      if (twin !== undefined) {
        if (!saysTheSame(target.entry(twin), { ...before.entry, status })) {
          const hint = "Remove one of them, or add the text as a new entry.";
          throw new EngramError(
            "refused",
            `Another ${opposite(from)} entry already has the id ${before.entry.id}.`,
            hint,
          );
        }
        return { changes: [removal], arrived: { ...target.entry(twin), path: target.path(twin) } };
      }
      const text = patchEntry(before.text, {
        scope: opposite(from),
        status,
        updated: new Date(both.now).toISOString(),
      });
      const { supersedes, related = [] } = before.entry;
      const stranded = [supersedes ?? [], related].flat().filter((other) => rowsWithId(target, other).length === 0);
      return {
        changes: [{ action: "move", store: storeOf(workspace, opposite(from)), text, allowSecrets } as const, removal],
        warnings: [
          ...(stranded.length > 0
            ? [`Links do not cross scopes, so these now lead nowhere: ${stranded.join(", ")}`]
            : []),
          ...(from === "project" && before.entry.anchors ? ["Its anchors are not checked in personal memory."] : []),
        ],
      };
    });
    return { entry: (await redacted(plan.arrived)) ?? (entries[0] as StoredEntry), warnings };
  },
});

function saysTheSame(a: Entry, b: Entry): boolean {
  const content = (entry: Entry): object => ({ ...entry, status: entry.status, scope: "", updated: "" });
  return isDeepStrictEqual(content(a), content(b));
}
