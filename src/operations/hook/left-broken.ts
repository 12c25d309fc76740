import { WRITTEN, workOf } from "./conversation-work.ts";
import { type StoreWrite, storesOf, writeMarkOf } from "./store-writes.ts";
import type { Turn } from "./turn.ts";
import { faultLine, faultsIn } from "./written-faults.ts";

/** The errors in the store files that this conversation wrote. */
export async function leftUndone(turn: Turn): Promise<string[]> {
  const faults = await faultsIn(turn.workspace, writtenFiles(turn));
  return faults.filter(({ severity }) => severity === "error").map(faultLine);
}

/** A write that was refused or failed left the stamp as it was, and is no evidence. */
export function writtenFiles(turn: Turn): (StoreWrite & { isNew: boolean })[] {
  const stores = storesOf(turn);
  return workOf(turn)
    .list(WRITTEN)
    .flatMap((noted) => {
      const [scope, stamp, ...rest] = noted.split(" ");
      const [store, file] = [stores.find((each) => each.scope === scope), rest.join(" ")];
      return store && writeMarkOf(store, file) !== stamp ? { store, file, isNew: stamp === "" } : [];
    });
}
