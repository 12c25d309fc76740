import { join } from "node:path";
import { appendJsonLines } from "./json-lines.ts";
import { preparePrivateFolder } from "./private-folder.ts";
import type { Workspace } from "./workspace.ts";

export const USAGE_FILE = "usage.jsonl";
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
