import { judge } from "../../guard/judge.ts";
import { buildPolicy } from "../../guard/policy.ts";
import { fileSources, placeOf } from "../../guard/sources.ts";
import type { Surroundings } from "../../ingest/expand.ts";
import type { Workspace } from "../../store/workspace.ts";

/** Every rule counts, whatever the profile: a file that is ingested is later read to agents. */
export async function surroundingsOf(workspace: Workspace): Promise<Required<Omit<Surroundings, "stdin">>> {
  const place = placeOf(workspace);
  const policy = buildPolicy(await fileSources(workspace));
  const skip = (path: string): boolean => {
    const { action } = judge({ kind: "path", path, access: "read" }, policy, place);
    return action === "block" || action === "ask";
  };
  return { cwd: workspace.cwd, root: place.root, skip };
}
