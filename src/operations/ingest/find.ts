import * as z from "zod/mini";
import { discover } from "../../ingest/discover.ts";
import { defineOperation } from "../operation.ts";
import { surroundingsOf } from "./surroundings.ts";

/** What this project holds that is worth ingesting. */
export const findSources = defineOperation({
  input: z.strictObject({}),
  output: () =>
    z.object({
      found: z.array(
        z.object({ kind: z.enum(["instructions", "decisions", "claude-memory"]), path: z.string(), files: z.int() }),
      ),
    }),
  async run(workspace) {
    // Outside a project the working folder may be a whole home.
    if (!workspace.project && !workspace.repository) return { found: [] };
    const { root, skip } = await surroundingsOf(workspace);
    return { found: await discover(root, skip) };
  },
});
