import type { Answer } from "../../context/events.ts";
import { nameHash } from "../../text/hash.ts";
import { oneLine } from "../../text/printable.ts";
import { TASK_WORDS, WRITTEN, workOf } from "./conversation-work.ts";
import { stepsOf, storeWrites, writeMarkOf } from "./store-writes.ts";
import { profileOf, type Turn } from "./turn.ts";

/** Notes what the stop gate will look at, and refuses to let a secret into a store. */
export async function handle(turn: Turn<"before-tool">): Promise<Answer> {
  const { writeValidation, stopGate } = await profileOf(turn);
  const writes = storeWrites(turn);
  if (stopGate !== "off") {
    const work = workOf(turn);
    work.add(
      WRITTEN,
      writes.map(({ store, file }) => `${store.scope} ${writeMarkOf(store, file)} ${file}`),
    );
    work.add(
      TASK_WORDS,
      taskWords(turn).map((word) => `${turn.workspace.now()} ${nameHash(oneLine(word))}`),
    );
    await work.save().catch(() => undefined);
  }
  if (writeValidation === "off" || writes.length === 0) return {};
  const { secretVerdict } = await import("./secret-verdict.ts");
  return { verdict: await secretVerdict(writes, writeValidation === "on") };
}

function taskWords(turn: Turn<"before-tool">): string[] {
  return stepsOf(turn).flatMap(({ args }) => {
    const at = args.indexOf("task");
    return at >= 0 && args[at + 1] === "add" ? args.slice(at + 2) : [];
  });
}
