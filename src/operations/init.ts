import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { storeReadme } from "../context/guidance.ts";
import { EngramError } from "../errors.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { readConfig } from "../store/config.ts";
import { withStoreLocks } from "../store/lock.ts";
import { storeAt } from "../store/stores.ts";
import { applyTracking, hasIgnoreRule } from "../store/tracking.ts";
import { updateConfig } from "../store/update-config.ts";
import { ENGRAM_FOLDER, isPersonalFolder } from "../store/workspace.ts";
import { defineOperation } from "./operation.ts";

/** Creates project memory at the git root, or completes the one that is there. Open the workspace again afterwards. */
export const init = defineOperation({
  input: z.strictObject({ tracked: z.optional(z.boolean()) }),
  output: () =>
    z.object({
      root: z.string(),
      path: z.string(),
      tracked: z.boolean(),
      created: z.boolean(),
      warnings: z.array(z.string()),
    }),
  async run({ project, repository, cwd, home }, input) {
    const folder = project?.folder ?? join(repository?.root ?? cwd, ENGRAM_FOLDER);
    if (isPersonalFolder(folder, home)) {
      throw new EngramError(
        "refused",
        `${folder} is personal memory, and cannot be a project.`,
        "Run `engram init` in a project's own repository.",
      );
    }
    const store = storeAt(folder, "project");
    return withStoreLocks([store], async () => {
      const created = !existsSync(store.entries) && !project;
      // Someone's own rule may be hiding private notes or another tool's files, so only this call's choice lifts it.
      const tracked = input.tracked ?? (!hasIgnoreRule(folder) && readConfig(folder, "project").tracked !== false);
      // Ignored first, so that git never sees a store that was meant to stay local.
      const warnings = await applyTracking(folder, tracked);
      mkdirSync(store.entries, { recursive: true });
      const readme = join(folder, "README.md");
      if (!lstatSync(readme, { throwIfNoEntry: false })) writeFileAtomic(readme, storeReadme(), store.cache);
      updateConfig(folder, "project", { tracked });
      return { root: dirname(folder), path: folder, tracked, created, warnings };
    });
  },
});
