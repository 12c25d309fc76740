import type { ReceiptEvent } from "../../provenance/receipt.ts";
import { defaultScope } from "../../store/stores.ts";
import type { Turn } from "./turn.ts";

const LOCK_WAIT_MS = 500;

/** A hook has nobody to tell that the home cannot be written; `doctor` finds that by itself. */
export async function record({ workspace }: Turn, events: ReceiptEvent[]): Promise<void> {
  const { leaveReceipts } = await import("../../provenance/chain.ts");
  await leaveReceipts(workspace, defaultScope(workspace), events, LOCK_WAIT_MS);
}
