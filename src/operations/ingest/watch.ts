import { once } from "node:events";
import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { watch } from "chokidar";
import { EngramError, unlessMissing } from "../../errors.ts";
import { expandArguments } from "../../ingest/expand.ts";
import { NEVER_WALKED } from "../../ingest/folder-files.ts";
import { slashedRelative } from "../../store/project-path.ts";
import type { Workspace } from "../../store/workspace.ts";
import { surroundingsOf } from "./surroundings.ts";

/** A file counts as arrived once it has kept its size for this long. */
const SETTLED_MS = 500;
const BATCH_MS = 150;

/** Gives the folder, and then, without end, the files that arrive or change in it and that a walk would take. */
export async function* arrivalsIn(workspace: Workspace, typed: string): AsyncGenerator<string[]> {
  const folder = unlessMissing(() => realpathSync.native(resolve(workspace.cwd, typed)));
  if (!folder || !statSync(folder).isDirectory())
    throw new EngramError("not_found", `${typed} is not a folder.`, "Name the folder to watch.");
  const changed = new Set<string>();
  const watcher = watch(folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path) => NEVER_WALKED.test(slashedRelative(folder, path)),
    awaitWriteFinish: { stabilityThreshold: SETTLED_MS, pollInterval: BATCH_MS },
  });
  let failure: unknown;
  watcher.on("add", (path) => changed.add(path)).on("change", (path) => changed.add(path));
  watcher.on("error", (error) => {
    failure = error;
  });
  try {
    await once(watcher, "ready");
    yield [typed];
    while (!failure) {
      await pause(BATCH_MS);
      if (changed.size === 0) continue;
      const batch = new Set(changed);
      changed.clear();
      // Walked again, so that git's ignore rules and the guard apply as they did at first.
      const { sources } = await expandArguments([folder], await surroundingsOf(workspace));
      const paths = sources.flatMap((source) => (source.kind === "file" && batch.has(source.path) ? source.path : []));
      if (paths.length > 0) yield paths;
    }
    throw failure;
  } finally {
    await watcher.close();
  }
}
