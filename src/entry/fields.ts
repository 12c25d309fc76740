export const TYPES = ["decision", "fact", "preference", "note", "issue", "context"] as const;
export const SCOPES = ["project", "personal"] as const;
/** With the two stores that are read only when named, and that only machines fill. */
export const ALL_SCOPES = [...SCOPES, "inbox", "journal"] as const;
export const STATUSES = ["active", "superseded", "archived"] as const;
export const SOURCE_TYPES = ["conversation", "file", "url", "command", "other"] as const;
export const GUARD_LEVELS = ["log", "warn", "ask", "block"] as const;
export const TASK_STATES = ["open", "done"] as const;

export type EntryType = (typeof TYPES)[number];
export type Scope = (typeof ALL_SCOPES)[number];
export type MemoryScope = (typeof SCOPES)[number];

export const LIMITS = {
  entryBytes: 1024 * 1024,
  frontmatterBytes: 64 * 1024,
  titleCharacters: 300,
  listItems: 100,
  queryBytes: 16 * 1024,
  importance: 5,
} as const;

/** Every known frontmatter key, in the order that a new file lists them. */
export const FIELD_NAMES = [
  "id",
  "title",
  "type",
  "tags",
  "scope",
  "created",
  "updated",
  "author",
  "pinned",
  "status",
  "supersedes",
  "reviewAfter",
  "expires",
  "sourceType",
  "sourceRef",
  "sourceHash",
  "sourcePart",
  "proposedFor",
  "aliases",
  "related",
  "appliesTo",
  "triggers",
  "importance",
  "anchors",
  "guard",
  "task",
  "accepted",
] as const;

export type FieldName = (typeof FIELD_NAMES)[number];

export const DATE_FIELDS: readonly FieldName[] = ["created", "updated", "reviewAfter", "expires"];
