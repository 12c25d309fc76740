import { join } from "node:path";
import { appendJsonLines, readJsonLines } from "./json-lines.ts";
import { preparePrivateFolder, privateFolder } from "./private-folder.ts";
import type { Workspace } from "./workspace.ts";

const USAGE_FILE = "usage.jsonl";
const USAGE_BYTES = 2 * 1024 * 1024;

/** One delivery to an agent. It holds no prompt and no entry text. */
export interface Usage {
  at: string;
  conversation: string;
  moment: string;
  /** A digest gives titles; recall gives bodies. */
  via: "digest" | "recall";
  /** The entries' ids, by scope. */
  ids: Record<string, string[]>;
}

export async function logUsage(workspace: Workspace, deliveries: Usage[]): Promise<void> {
  if (deliveries.length === 0) return;
  await appendJsonLines(join(await preparePrivateFolder(workspace), USAGE_FILE), deliveries, USAGE_BYTES);
}

/** When each entry of a scope was last given to an agent here, as far back as the log goes. */
export function lastDeliveries(workspace: Workspace, scope: string): Map<string, number> {
  const times = new Map<string, number>();
  for (const { at, ids } of readJsonLines<Partial<Usage>>(join(privateFolder(workspace), USAGE_FILE))) {
    const time = Date.parse(at ?? "");
    for (const id of ids?.[scope] ?? []) if (time > (times.get(id) ?? 0)) times.set(id, time);
  }
  return times;
}
