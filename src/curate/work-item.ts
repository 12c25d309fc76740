import type { Catalog } from "../catalog/catalog.ts";
import { rowsWithId } from "../catalog/ids.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import { EngramError } from "../errors.ts";
import { contentHash } from "../text/sha256.ts";
import { STEP_NAMES, type StepName } from "./step-names.ts";

const HASH_LENGTH = 8;

/** Such as `duplicates:0001:0002:9f86d081`. It holds all that an answer is checked against, so no state is kept. */
export function itemId(catalog: Catalog, step: StepName, rows: number[]): string {
  const entries = rows.map((row) => catalog.entry(row));
  return [step, ...entries.map(({ id }) => id), contentHash(JSON.stringify(entries)).slice(0, HASH_LENGTH)].join(":");
}

/** The entries of a work item, provided that they are as they were when it was made. */
export function openItem(catalog: Catalog, item: string): { step: StepName; rows: number[] } {
  const [name, ...ids] = item.split(":").slice(0, -1);
  const step = STEP_NAMES.find((each) => each === name);
  if (!step || ids.length === 0) throw new EngramError("usage", "that is not the id of a work item");
  const rows = ids
    .flatMap((id) => rowsWithId(catalog, id))
    .filter((row) => !catalog.hides(row) && stateOf(catalog, row) === "active");
  if (itemId(catalog, step, rows) !== item)
    throw new EngramError("refused", "an entry has changed since the item was made");
  return { step, rows };
}
