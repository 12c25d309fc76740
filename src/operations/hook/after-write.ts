import type { Answer } from "../../context/events.ts";
import { storeWrites } from "./store-writes.ts";
import { profileOf, type Turn } from "./turn.ts";

/** Tells an agent at once what `check` finds in a store file that it wrote directly. */
export async function handle(turn: Turn<"after-tool">): Promise<Answer> {
  const writes = (await profileOf(turn)).writeValidation === "off" ? [] : storeWrites(turn);
  if (writes.length === 0) return {};
  const { bulleted, faultLine, faultsIn } = await import("./written-faults.ts");
  const faults = await faultsIn(turn.workspace, writes);
  if (faults.length === 0) return {};
  const reason = bulleted("engram check finds this in what was just written:", faults.map(faultLine));
  return { verdict: { action: "warn", reason } };
}
