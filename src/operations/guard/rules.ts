import * as z from "zod/mini";
import { GUARD_LEVELS } from "../../entry/fields.ts";
import { sectionFor } from "../../guard/config.ts";
import { listRules } from "../../guard/policy.ts";
import { allSources } from "../../guard/sources.ts";
import { readPersonalSettings } from "../../store/personal-settings.ts";
import { PROFILE_NAMES } from "../../store/profiles.ts";
import { defineOperation } from "../operation.ts";
import { described } from "../shapes.ts";

/** Every rule and allowed command as they stand here, under this user's profile. */
export const guardRules = defineOperation({
  input: z.strictObject({}),
  output: () =>
    z.object({
      profile: z.enum(PROFILE_NAMES),
      rules: z.array(
        z.object({
          id: z.string(),
          level: z.enum(GUARD_LEVELS),
          source: z.enum(["built-in", "personal", "team", "entry"]),
          enabled: z.boolean(),
          enforced: z.boolean(),
          why: z.string(),
        }),
      ),
      allow: z.array(
        z.object({
          command: z.string(),
          reason: z.optional(z.string()),
          repository: described(z.string(), "Only for a command that is allowed in this repository alone."),
        }),
      ),
      warnings: z.array(z.string()),
    }),
  async run(workspace) {
    const { profile } = await readPersonalSettings(workspace);
    const sources = await allSources(workspace);
    const { personal, repository } = sources;
    const local = (personal && repository && sectionFor(personal, repository)?.[1].allow) || [];
    const rules = listRules({ ...sources, profile });
    return {
      profile,
      rules: rules.map(({ id, level, source, enabled, enforced, why }) => ({
        id,
        level,
        source,
        enabled,
        enforced,
        why,
      })),
      allow: [
        ...(personal?.allow ?? []).map(({ command, reason }) => ({ command, reason })),
        ...local.map(({ command, reason }) => ({ command, reason, repository })),
      ],
      warnings: sources.problems,
    };
  },
});
