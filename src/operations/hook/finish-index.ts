import { readCatalog } from "../../catalog/catalog.ts";
import { withLock } from "../../store/lock.ts";
import { prepareCache } from "../../store/scratch.ts";
import { storesToRead } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";

const RIVAL_WAIT_MS = 100;

/** Builds the indexes, and reads the transcripts, that a hook had no time for. Of several callers one does the work, and the others leave. */
export async function finishIndex(workspace: Workspace): Promise<void> {
  await Promise.allSettled(
    storesToRead(workspace, "all").map(async (store) =>
      withLock(prepareCache(store), "index", () => readCatalog(workspace, [store], () => undefined), RIVAL_WAIT_MS),
    ),
  );
  await (await import("../../ingest/capture/capture.ts")).catchUp(workspace);
}
