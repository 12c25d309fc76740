import { judge } from "../../guard/judge.ts";
import { buildPolicy } from "../../guard/policy.ts";
import { fileSources, placeOf } from "../../guard/sources.ts";
import type { Surroundings } from "../../ingest/expand.ts";
import type { Workspace } from "../../store/workspace.ts";

/** Every rule counts, whatever the profile: a file that is ingested is later read to agents. */
export async function surroundingsOf(workspace: Workspace): Promise<Required<Surroundings>> {
  const place = placeOf(workspace);
  const policy = buildPolicy(await fileSources(workspace));
  const isProtected = (path: string): boolean => {
    const { action } = judge({ kind: "path", path, access: "read" }, policy, place);
    return action === "block" || action === "ask";
  };
  // The guard lets agents read Markdown in a secrets folder, but copying it into memory is another matter.
  const skip = (path: string): boolean =>
    isProtected(path) || (/secrets[\\/]/i.test(path) && isProtected(`${path}.txt`));
  return { cwd: workspace.cwd, root: place.root, skip };
}
