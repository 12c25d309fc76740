import { join } from "node:path";
import { readCatalog } from "../../catalog/catalog.ts";
import { tasksIn } from "../../tasks/ledger.ts";
import { nameHash } from "../../text/hash.ts";
import { TASK_WORDS, workOf } from "./conversation-work.ts";
import { writtenFiles } from "./left-broken.ts";
import { storesOf } from "./store-writes.ts";
import type { Turn } from "./turn.ts";

/** The open tasks that this conversation added, with `engram task add` or as a new file. */
export async function leftUndone(turn: Turn): Promise<string[]> {
  const words = workOf(turn)
    .list(TASK_WORDS)
    .map((noted) => noted.split(" "));
  const created = writtenFiles(turn).flatMap(({ store, file, isNew }) => (isNew ? join(store.folder, file) : []));
  const open = await readCatalog(turn.workspace, storesOf(turn), (catalog) => tasksIn(catalog));
  return open
    .filter(
      (task) =>
        created.includes(task.path) ||
        words.some(([time, hash]) => hash === nameHash(task.title) && Date.parse(task.created) >= Number(time)),
    )
    .map(({ id, title }) => `The task ${id} is still open: ${title}. When it is finished: engram task done ${id}`);
}
