import * as z from "zod/mini";
import type { MemoryScope } from "../entry/fields.ts";
import { CONFIG_VERSION } from "./config.ts";
import { SETTING_NAMES, settingOf } from "./settings.ts";

/** A config file as engram writes it. Reading is more forgiving, and other keys are allowed. */
export function configSchema(scope: MemoryScope): z.ZodMiniObject {
  const settings = SETTING_NAMES.filter((name) => settingOf(name).files.includes(scope)).map((name) => {
    const { values, description } = settingOf(name);
    const value = values === "switch" ? z.boolean() : values === "text" ? z.string() : z.enum(values);
    return [name, z.optional(value).check(z.describe(description))];
  });
  return z.object({ version: z.optional(z.literal(CONFIG_VERSION)), ...Object.fromEntries(settings) });
}
