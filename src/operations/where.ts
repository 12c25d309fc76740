import { join } from "node:path";
import * as z from "zod/mini";
import { SCOPES } from "../entry/fields.ts";
import { defaultScope, type Store, storeOf } from "../store/stores.ts";
import { defineOperation } from "./operation.ts";

/** The folders that commands use from here. */
export const where = defineOperation({
  input: z.strictObject({}),
  output: () => {
    const paths = z.object({ folder: z.string(), entries: z.string(), config: z.string(), cache: z.string() });
    return z.object({
      defaultScope: z.enum(SCOPES),
      root: z.nullable(z.string()),
      project: z.nullable(paths),
      personal: paths,
    });
  },
  run: async (workspace) => ({
    defaultScope: defaultScope(workspace),
    root: workspace.project?.root ?? null,
    project: workspace.project ? pathsOf(storeOf(workspace, "project")) : null,
    personal: pathsOf(storeOf(workspace, "personal")),
  }),
});

function pathsOf({ folder, entries, cache }: Store) {
  return { folder, entries, config: join(folder, "config.json"), cache };
}
