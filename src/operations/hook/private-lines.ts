import { existsSync } from "node:fs";
import { join } from "node:path";
import { SHORT_ID_LENGTH } from "../../catalog/layout.ts";
import { branchPath, type LastConversation } from "../../store/captures.ts";
import { readJsonFile } from "../../store/json-file.ts";
import { listEntryFiles } from "../../store/listing.ts";
import { storeOf } from "../../store/stores.ts";
import { counted } from "../../text/printable.ts";
import { quotedOrWithheld } from "./git-lines.ts";
import type { Turn } from "./turn.ts";

export async function lastConversation({ workspace, projectOnly }: Turn): Promise<string | undefined> {
  const last = projectOnly ? undefined : readJsonFile<LastConversation>(branchPath(workspace));
  if (!last || !existsSync(join(storeOf(workspace, "journal").entries, last.name))) return undefined;
  const command = `engram show ${last.id.slice(-SHORT_ID_LENGTH)} --scope journal`;
  return `Last conversation on this branch, ${last.day}: ${quotedOrWithheld(last.title)} (${command}).`;
}

export async function waitingProposals({ workspace, projectOnly }: Turn): Promise<string | undefined> {
  const count = projectOnly ? 0 : listEntryFiles(storeOf(workspace, "inbox").entries).names.length;
  return count > 0
    ? `${counted(count, "proposal")} in the inbox, for the user to review (engram inbox list).`
    : undefined;
}
