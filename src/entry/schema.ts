import * as z from "zod/mini";
import { ALL_SCOPES, GUARD_LEVELS, LIMITS, SCOPES, SOURCE_TYPES, STATUSES, TASK_STATES, TYPES } from "./fields.ts";

/** The frontmatter of an entry once read. A function, so that commands that never need it do not build it. */
export function fieldsSchema() {
  const texts = z.optional(z.array(z.string()));
  const text = z.optional(z.string());
  return z.object({
    id: z.string(),
    title: z.string(),
    type: z.enum(TYPES),
    tags: z.array(z.string()),
    scope: z.enum(ALL_SCOPES),
    created: z.iso.datetime(),
    updated: z.iso.datetime(),
    author: text,
    pinned: z.optional(z.boolean()),
    status: z.optional(z.enum(STATUSES)),
    supersedes: text,
    reviewAfter: z.optional(z.iso.datetime()),
    expires: z.optional(z.iso.datetime()),
    sourceType: z.optional(z.enum(SOURCE_TYPES)),
    sourceRef: text,
    sourceHash: text,
    sourcePart: text,
    proposedFor: z.optional(z.enum(SCOPES)),
    aliases: texts,
    related: texts,
    appliesTo: texts,
    triggers: texts,
    importance: z.optional(z.int().check(z.gte(0), z.lte(LIMITS.importance))),
    anchors: z.optional(z.array(z.object({ path: z.string(), symbol: text, quote: text, hash: z.string() }))),
    guard: z.optional(z.object({ command: z.string(), level: z.enum(GUARD_LEVELS) })),
    task: z.optional(z.object({ state: z.enum(TASK_STATES), evidence: text })),
    accepted: texts,
  });
}

export type Fields = z.infer<ReturnType<typeof fieldsSchema>>;

export interface Entry extends Fields {
  body: string;
}

/** The fields to change; null removes one. */
export type Patch = { [Name in keyof Fields]?: Fields[Name] | null } & { body?: string };
