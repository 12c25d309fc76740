import { type Anchor, formatSpec } from "../anchors/anchor.ts";
import { LIMITS } from "../entry/fields.ts";
import type { Patch } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { requireProject, type Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";

/** The `anchors` field for the specs that a user gave, resolved against today's code. An empty list clears it. */
export async function anchorPatch(workspace: Workspace, store: Store, specs: string[] | undefined): Promise<Patch> {
  if (specs === undefined) return {};
  if (specs.length === 0) return { anchors: null };
  if (store.scope !== "project") {
    const hint = "Record it in project memory, or leave the anchors out.";
    throw new EngramError("refused", "Only project entries can be anchored to code.", hint);
  }
  if (specs.length > LIMITS.listItems)
    throw new EngramError("refused", `An entry can have at most ${LIMITS.listItems} anchors.`, "Split the entry.");
  const { resolveAnchor } = await import("../anchors/resolve.ts");
  const anchors = new Map<string, Anchor>();
  for (const spec of specs) {
    const anchor = await resolveAnchor(requireProject(workspace).root, spec, workspace.cwd);
    anchors.set(formatSpec(anchor), anchor);
  }
  return { anchors: [...anchors.values()] };
}

/** New anchors replace the old, which is easy to miss. */
export function droppedAnchors(before: Anchor[] | undefined, { anchors }: Patch): string[] {
  const kept = new Set(anchors?.map(formatSpec));
  const dropped = anchors && before ? before.map(formatSpec).filter((spec) => !kept.has(spec)) : [];
  return dropped.length > 0 ? [`It is no longer anchored to ${dropped.join(", ")}`] : [];
}
