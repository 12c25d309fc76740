import * as z from "zod/mini";
import type { Catalog } from "../../catalog/catalog.ts";
import { type MemoryScope, SCOPES } from "../../entry/fields.ts";
import { patchEntry } from "../../entry/patch.ts";
import type { Entry } from "../../entry/schema.ts";
import { EngramError } from "../../errors.ts";
import { type EntryFile, requireEntryFile } from "../../store/entry-file.ts";
import { storeOf, storesToRead } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { planArrivals, rowsById } from "../../write/arrivals.ts";
import type { Change } from "../../write/change.ts";
import { applyScanPolicy } from "../../write/screening.ts";
import { writeChanges } from "../../write/write.ts";
import { defineOperation } from "../operation.ts";
import { allowSecretsInput, described } from "../shapes.ts";
import { CHOICE_INPUT, chosenRows } from "./choice.ts";

/** Carries proposals into memory with their ids. One that is refused stays, and does not hold up the others. */
export const acceptProposals = defineOperation({
  input: z.strictObject({
    ...CHOICE_INPUT,
    scope: described(z.enum(SCOPES), "Where they go. By default, where each was proposed for."),
    allowSecrets: allowSecretsInput(),
  }),
  output: () => {
    const named = { id: z.string(), title: z.string() };
    return z.object({
      accepted: z.array(z.object({ ...named, scope: z.enum(SCOPES) })),
      failed: z.array(z.object({ ...named, message: z.string(), hint: z.optional(z.string()) })),
      warnings: z.array(z.string()),
    });
  },
  async run(workspace, { scope, allowSecrets, ...choice }) {
    const stores = scope === "project" ? [storeOf(workspace, scope)] : storesToRead(workspace, scope ?? "all");
    const inboxStore = storeOf(workspace, "inbox");
    const { plan, warnings } = await writeChanges(workspace, [inboxStore, ...stores], async (catalog) => {
      const inbox = catalog.only("inbox");
      const held = { project: rowsById(catalog.only("project")), personal: rowsById(catalog.only("personal")) };
      const accepted: { file: EntryFile; to: MemoryScope }[] = [];
      const failed = [];
      for (const row of chosenRows(inbox, choice)) {
        const file = requireEntryFile(inboxStore, inbox.name(row));
        const { id, title } = file.entry;
        try {
          const to = scope ?? destinationOf(file.entry, held);
          const store = storeOf(workspace, to);
          refuseTwin(catalog, to, held[to].get(id), file.entry);
          await applyScanPolicy(workspace, { action: "accept", store, allowSecrets }, file.text, file.entry);
          accepted.push({ file, to });
        } catch (error) {
          if (!(error instanceof EngramError)) throw error;
          failed.push({ id, title, message: error.message, hint: error.hint });
        }
      }
      const plans = SCOPES.map((to) => {
        const files = accepted.flatMap((each) =>
          each.to === to && !held[to].has(each.file.entry.id) ? each.file : [],
        );
        return files.length > 0
          ? planCopies(workspace, catalog, to, files, allowSecrets)
          : { changes: [], warnings: [] };
      });
      // The copies are written first, so a crash leaves two, never none.
      const removals = accepted.map(({ file }): Change => ({ action: "accept", store: inboxStore, before: file }));
      return {
        changes: [...plans.flatMap(({ changes }) => changes), ...removals],
        warnings: plans.flatMap((each) => each.warnings),
        accepted: accepted.map(({ file: { entry }, to }) => ({ id: entry.id, title: entry.title, scope: to })),
        failed,
      };
    });
    return { accepted: plan.accepted, failed: plan.failed, warnings };
  },
});

function destinationOf(
  { proposedFor = "personal", supersedes = "" }: Entry,
  held: Record<MemoryScope, Map<string, number>>,
): MemoryScope {
  if (proposedFor === "project" || !held.project.has(supersedes) || held.personal.has(supersedes)) return proposedFor;
  const message = `It replaces the project's ${supersedes}, but its text is from outside the project's files.`;
  throw new EngramError("refused", message, "To share it with the team, name that scope (--scope project).");
}

/** A twin that says the same is the copy that an interrupted accept left. */
function refuseTwin(catalog: Catalog, to: MemoryScope, row: number | undefined, { id, title, body }: Entry): void {
  const twin = row === undefined ? undefined : catalog.only(to).entry(row);
  if (!twin || (twin.title === title && twin.body === body)) return;
  throw new EngramError("refused", `Another ${to} entry already has the id ${id}.`, "Remove one of them.");
}

function planCopies(
  workspace: Workspace,
  catalog: Catalog,
  to: MemoryScope,
  files: EntryFile[],
  allowSecrets?: boolean,
) {
  const store = storeOf(workspace, to);
  const entries = files.map(({ entry }) => entry);
  const { patches, changes, warnings } = planArrivals(workspace, store, catalog.only(to), entries);
  const copies = files.map(
    ({ text }, at): Change => ({ action: "accept", store, text: patchEntry(text, patches[at] ?? {}), allowSecrets }),
  );
  return { changes: [...copies, ...changes], warnings };
}
