import type { Entry, Patch } from "./schema.ts";

/** Without the keys whose value is undefined, so that spreading it overrides only what was given. */
export function definedIn<Given extends object>(given: Given): Given {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as Given;
}

/** What `patchEntry` does to a file, for an entry that has none yet. */
export function patched(entry: Entry, patch: Patch): Entry {
  const kept = Object.entries({ ...entry, ...patch }).filter(([, value]) => value !== null);
  return Object.fromEntries(kept) as unknown as Entry;
}
