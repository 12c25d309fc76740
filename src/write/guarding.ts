import type { Catalog } from "../catalog/catalog.ts";
import { guardingRows } from "../catalog/guarding.ts";
import { readFields } from "../entry/parse.ts";
import { EngramError } from "../errors.ts";
import type { Change } from "./change.ts";

/** An agent may not lift a rule that binds it, by changing, removing or superseding the entry that holds it. */
export function refuseLiftingGuards(catalog: Catalog, changes: Change[]): void {
  for (const row of guardingRows(catalog)) {
    const { id, scope } = catalog.summary(row);
    const lifts = ({ store, before, text }: Change): boolean =>
      store.scope === scope &&
      (before?.name === catalog.name(row) ||
        (text?.includes(id) === true && readFields(text).fields.supersedes === id));
    if (!changes.some(lifts)) continue;
    const hint = "Tell the user what should change and why, so that they can do it in their own terminal.";
    throw new EngramError("refused", `${id} is a guard rule, which only a person may change or retire.`, hint);
  }
}
