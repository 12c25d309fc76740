import type { Entry, Patch } from "../entry/schema.ts";

const LISTS = ["tags", "aliases", "related", "appliesTo", "triggers", "anchors"] as const;

/** The fields that let one entry be found and delivered wherever any of `entries` was. */
export function combinedFields(entries: Entry[]): Patch {
  const ids = entries.map(({ id }) => id);
  const fields: Record<string, unknown> = {};
  for (const name of LISTS) {
    const items = entries
      .flatMap((entry): unknown[] => entry[name] ?? [])
      .filter((item) => name !== "related" || !ids.includes(item as string));
    if (items.length > 0) fields[name] = [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  }
  const importance = Math.max(...entries.map((entry) => entry.importance ?? 0));
  return {
    ...fields,
    ...(importance > 0 && { importance }),
    ...(entries.some(({ pinned }) => pinned) && { pinned: true }),
  };
}

/** What stands for several entries lasts as long as any of them would have, and is due as soon as any was. */
export function combinedStanding(entries: Entry[]): Pick<Patch, "expires" | "reviewAfter"> & Pick<Entry, "type"> {
  const datesOf = (name: "expires" | "reviewAfter"): string[] =>
    entries.flatMap((entry) => entry[name] ?? []).sort((a, b) => Date.parse(a) - Date.parse(b));
  return {
    type: (entries.find(({ type }) => type === "decision") ?? (entries[0] as Entry)).type,
    expires: entries.every(({ expires }) => expires) ? datesOf("expires").at(-1) : null,
    reviewAfter: datesOf("reviewAfter")[0] ?? null,
  };
}
