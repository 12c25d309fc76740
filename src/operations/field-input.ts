import * as z from "zod/mini";
import type { Catalog } from "../catalog/catalog.ts";
import { requireRow } from "../catalog/ids.ts";
import { trimBody } from "../entry/body.ts";
import { readDateOrSpan } from "../entry/dates.ts";
import { normaliseTags } from "../entry/field-readers.ts";
import { LIMITS, SOURCE_TYPES, STATUSES, TYPES } from "../entry/fields.ts";
import { definedIn } from "../entry/present.ts";
import type { Patch } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { normaliseList } from "../text/lists.ts";
import { oneLine } from "../text/printable.ts";
import { refuseExcess, refuseOversize } from "../write/validate.ts";
import { GUARD_INPUT } from "./guard/field.ts";
import { described } from "./shapes.ts";

const texts = z.array(z.string());

/** What `add` and `edit` both take. */
export const FIELD_INPUT = {
  title: described(z.string(), "The claim, in one line."),
  body: described(z.string(), "Markdown: the reason, and what to do."),
  type: z.optional(z.enum(TYPES)),
  tags: z.optional(texts),
  author: z.optional(z.string()),
  pinned: described(z.boolean(), "Always lead the digest."),
  status: z.optional(z.enum(STATUSES)),
  supersedes: described(z.string(), "Id of the entry that this one replaces."),
  reviewAfter: described(z.string(), "A date, or a span such as 90d."),
  expires: described(z.string(), "A date, or a span such as 90d."),
  sourceType: z.optional(z.enum(SOURCE_TYPES)),
  sourceRef: z.optional(z.string()),
  aliases: described(texts, "Other words people use for it."),
  related: described(texts, "Ids of related entries."),
  appliesTo: described(texts, "Path globs: deliver it when such a file is touched."),
  triggers: described(texts, "Phrases: deliver it when a prompt or error has one."),
  anchors: described(texts, "The code that makes it true: path, path#Symbol or path::exact text. Replaces the list."),
  importance: z.optional(z.int().check(z.gte(0), z.lte(LIMITS.importance))),
  ...GUARD_INPUT,
};

export type FieldInput = z.output<z.ZodMiniObject<typeof FIELD_INPUT>>;

/** The given fields in their stored form, leaving ids as typed. An empty optional list clears its field. */
export function patchOf(input: FieldInput, now: number): Patch {
  const { title, body, type, tags, author, pinned, status, sourceType, sourceRef, importance } = input;
  refuseOversize(body?.length ?? 0);
  refuseExcess("title", title && oneLine(title));
  return definedIn({
    title: text("title", title),
    body: body === undefined ? undefined : trimBody(body),
    type,
    tags: tags && normaliseTags(tags),
    author: text("author", author),
    pinned: pinned === false ? null : pinned,
    status,
    supersedes: text("supersedes", input.supersedes),
    reviewAfter: date("reviewAfter", input.reviewAfter, now),
    expires: date("expires", input.expires, now),
    sourceType,
    sourceRef: text("sourceRef", sourceRef),
    aliases: list(input.aliases),
    related: list(input.related),
    appliesTo: list(input.appliesTo?.map((glob) => glob.replaceAll("\\", "/"))),
    triggers: list(input.triggers),
    importance,
  });
}

/** Replaces the ids in a patch, which may be prefixes or suffixes, with whole ones. Ids in `known` pass as they are. */
export function withFullIds(catalog: Catalog, patch: Patch, known: string[] = []): Patch {
  const full = (typed: string): string =>
    known.includes(typed) ? typed : catalog.summary(requireRow(catalog, typed)).id;
  const { related, supersedes } = patch;
  if (related && related.length > LIMITS.listItems) return patch;
  return {
    ...patch,
    ...(related && { related: normaliseList(related.map(full)) }),
    ...(supersedes && { supersedes: full(supersedes) }),
  };
}

function text(name: string, value: string | undefined): string | undefined {
  if (value?.trim() === "") throw new EngramError("usage", `${name} is empty.`, "Give it a value, or leave it out.");
  return value && oneLine(value);
}

function list(items: string[] | undefined): string[] | null | undefined {
  const kept = items && normaliseList(items);
  return kept?.length === 0 ? null : kept;
}

function date(name: string, value: string | undefined, now: number): string | undefined {
  if (value === undefined) return undefined;
  const reading = readDateOrSpan(value.trim(), now);
  if ("error" in reading)
    throw new EngramError("usage", `${name} ${reading.error}.`, "Give a date, or a span such as 90d.");
  return reading.iso;
}
