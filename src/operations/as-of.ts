import * as z from "zod/mini";
import type { Workspace } from "../store/workspace.ts";
import { described } from "./shapes.ts";

export const asOfInput = () => described(z.string(), "Read project memory as git had it at this date or ref.");
export const asOfSchema = () => z.optional(z.object({ commit: z.string(), time: z.iso.datetime() }));

/** The workspace that a read runs in. Git's code loads only for a read of the past. */
export async function workspaceAsOf(
  workspace: Workspace,
  { asOf, scope }: { asOf?: string; scope?: string },
): Promise<Workspace> {
  return asOf === undefined ? workspace : (await import("../store/past.ts")).pastWorkspace(workspace, asOf, scope);
}

/** What a result says of the moment that it describes. */
export function momentOf({ past }: Workspace): { asOf?: { commit: string; time: string } } {
  return past ? { asOf: past.asOf } : {};
}
