import * as z from "zod/mini";
import { STALE_STATES } from "../anchors/anchor.ts";
import type { Marks } from "../anchors/entries.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { STATES } from "../catalog/layout.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import { ALL_SCOPES, SCOPES, TYPES } from "../entry/fields.ts";
import { fieldsSchema } from "../entry/schema.ts";

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return z.optional(schema).check(z.describe(description));
}

export const readScope = () => z.optional(z.enum([...SCOPES, "all"]));
export const lookupScope = () => z.optional(z.enum([...ALL_SCOPES, "all"]));
export const changeScope = () => z.optional(z.enum(ALL_SCOPES));
export const writeScope = () => z.optional(z.enum(SCOPES));
export const allowSecretsInput = () => described(z.boolean(), "Write despite scan findings.");
export const atLeast = (least: number) => z.optional(z.int().check(z.gte(least)));

export function storedEntrySchema() {
  return z.extend(fieldsSchema(), { body: z.string(), path: z.string() });
}

export function entryResultSchema() {
  return z.object({ entry: storedEntrySchema(), warnings: z.array(z.string()) });
}

/** What lists say about an entry: no body, path, author or source. */
export function briefSchema() {
  return z.object({
    id: z.string(),
    scope: z.enum(ALL_SCOPES),
    title: z.string(),
    type: z.enum(TYPES),
    tags: z.array(z.string()),
    updated: z.iso.datetime(),
    pinned: z.boolean(),
    state: described(z.enum(STATES), "Only for an entry that is not active."),
    anchorState: anchorStateSchema(),
  });
}

export const anchorStateSchema = () => described(z.enum(STALE_STATES), "Only when its anchored code is not as it was.");

export const withheldSchema = () => described(z.literal(true), "Only for an entry that is withheld from agents.");

export function withheldMark(catalog: Catalog, row: number): { withheld?: true } {
  return catalog.withheld().has(row) ? { withheld: true } : {};
}

export type Brief = z.infer<ReturnType<typeof briefSchema>>;

export function briefOf(catalog: Catalog, row: number, marks?: Marks): Brief {
  const { id, scope, title, type, tags, updated, pinned = false } = catalog.summary(row);
  const state = stateOf(catalog, row);
  const anchorState = marks?.get(row);
  return {
    id,
    scope,
    title,
    type,
    tags,
    updated,
    pinned,
    ...(state !== "active" && { state }),
    ...(anchorState && { anchorState }),
  };
}

export function pageSchema<Result extends z.ZodMiniType>(result: Result) {
  return z.object({
    total: z.int(),
    offset: z.int(),
    limit: z.nullable(z.int()),
    nextOffset: z.nullable(z.int()),
    results: z.array(result),
    warnings: z.optional(z.array(z.string())),
  });
}

export function pageOf<Result>(
  results: Result[],
  total: number,
  { offset = 0, limit }: { offset?: number; limit?: number },
  warnings: string[],
) {
  const end = offset + results.length;
  return {
    total,
    offset,
    limit: limit ?? null,
    nextOffset: end < total ? end : null,
    results,
    ...(warnings.length > 0 && { warnings }),
  };
}
