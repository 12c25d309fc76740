import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { suggestAnchors } from "../anchors/suggest.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { rowsWhere } from "../catalog/columns.ts";
import { newestRows } from "../catalog/order.ts";
import { type Selection, select } from "../catalog/select.ts";
import { DAY_MS } from "../entry/dates.ts";
import { TASK_STATES } from "../entry/fields.ts";
import { newId } from "../entry/id.ts";
import { patched } from "../entry/present.ts";
import type { Entry, Patch } from "../entry/schema.ts";
import { serializeEntry } from "../entry/serialize.ts";
import { EngramError } from "../errors.ts";
import { nearDuplicate } from "../search/similar.ts";
import { readSettings } from "../store/config.ts";
import { storeToWrite } from "../store/stores.ts";
import { hash32 } from "../text/hash.ts";
import { planSupersession } from "../write/lineage.ts";
import { redacted } from "../write/screening.ts";
import { titleFrom } from "../write/title.ts";
import { type Plan, type StoredEntry, writeChanges } from "../write/write.ts";
import { anchorPatch } from "./anchor-input.ts";
import { FIELD_INPUT, type FieldInput, patchOf, withFullIds } from "./field-input.ts";
import { guardPatch } from "./guard/field.ts";
import { defineOperation } from "./operation.ts";
import { allowSecretsInput, entryResultSchema, writeScope } from "./shapes.ts";

/** Records an entry, or returns the active one that already says the same. */
export const add = defineOperation({
  input: z.strictObject({
    ...FIELD_INPUT,
    scope: writeScope(),
    allowSecrets: allowSecretsInput(),
    task: z.optional(z.strictObject({ state: z.enum(TASK_STATES), evidence: z.optional(z.string()) })),
  }),
  output: () =>
    z.extend(entryResultSchema(), {
      created: z.boolean(),
      suggestedAnchors: z.array(z.string()).check(z.describe("Code that the text names. Not added.")),
    }),
  async run(workspace, input) {
    const store = storeToWrite(workspace, input.scope);
    const now = workspace.now();
    const given = {
      ...(await withTitle(patchOf(input, now))),
      ...(await anchorPatch(workspace, store, input.anchors)),
    };
    Object.assign(given, await guardPatch(input), input.task && { task: input.task });
    const root = store.scope === "project" && workspace.repository && workspace.project?.root;
    // Git searches while the entry is written, and a failure there must not look like a failed write.
    const suggested = root
      ? suggestAnchors(root, `${given.title}\n${given.body ?? ""}`, given.anchors ?? []).catch(() => [])
      : [];
    const { defaultType, author } = readSettings(workspace);
    const { plan, entries, warnings } = await writeChanges(
      workspace,
      [store],
      (catalog): Plan & { existing?: StoredEntry } => {
        const fields = withFullIds(catalog, given);
        const active = select(catalog);
        const existing = sameEntry(catalog, active, fields, input);
        if (existing) return { existing, changes: [] };

        const stamp = new Date(now).toISOString();
        const defaults: Entry = {
          id: newId(now),
          title: "",
          type: defaultType,
          tags: [],
          scope: store.scope,
          created: stamp,
          updated: stamp,
          author: author || undefined,
          body: "",
        };
        const entry = patched(defaults, fields);
        const lineage = entry.supersedes ? planSupersession(catalog, entry.id, entry.supersedes) : undefined;
        return {
          changes: [
            { action: "add", store, text: serializeEntry(entry), allowSecrets: input.allowSecrets },
            ...(lineage?.changes ?? []),
          ],
          warnings: lineage?.warnings ?? similarityHint(catalog, active, entry),
        };
      },
    );
    return {
      entry: (await redacted(plan.existing)) ?? (entries[0] as StoredEntry),
      created: !plan.existing,
      suggestedAnchors: await suggested,
      warnings,
    };
  },
});

/** With no title, the body's first line is the title. The body stays whole. */
async function withTitle(fields: Patch): Promise<Patch> {
  if (fields.title) return fields;
  const title = await titleFrom(fields.body ?? "");
  if (!title) throw new EngramError("usage", "There is nothing to record.", "Give a title, a body, or both.");
  return { ...fields, title };
}

function sameEntry(catalog: Catalog, active: Selection, fields: Patch, input: FieldInput): StoredEntry | undefined {
  const sameTitle = rowsWhere(catalog.column("titleHash"), hash32(fields.title ?? "")).filter(
    (row) => active.mask[row],
  );
  for (const row of newestRows(catalog, sameTitle)) {
    const entry = catalog.entry(row);
    const created = Date.parse(entry.created);
    // A repeated `90d` means the date that it meant a moment ago.
    const { reviewAfter, expires } = catalog.now - created < DAY_MS ? patchOf(input, created) : fields;
    const asked = Object.entries({ ...fields, reviewAfter, expires }) as [keyof Entry, unknown][];
    const stored = { status: "active", ...entry };
    if (
      asked.every(
        ([name, value]) => value === undefined || isDeepStrictEqual(comparable(value), comparable(stored[name])),
      )
    ) {
      return { ...entry, path: catalog.path(row) };
    }
  }
  return undefined;
}

function comparable(value: unknown): unknown {
  return Array.isArray(value) ? (value.length > 0 ? new Set(value) : null) : value || null;
}

function similarityHint(catalog: Catalog, active: Selection, entry: Entry): string[] {
  const row = nearDuplicate(catalog, active, entry);
  if (row === undefined) return [];
  const { id, title } = catalog.summary(row);
  return [
    `This is close to ${id} "${title}". If it replaces that entry, run: engram edit ${entry.id} --supersedes ${id}`,
  ];
}
