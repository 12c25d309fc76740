import * as z from "zod/mini";
import { type MemoryScope, SCOPES } from "../entry/fields.ts";
import { EngramError } from "../errors.ts";
import { readConfig, readSettings } from "../store/config.ts";
import { withStoreLocks } from "../store/lock.ts";
import { preparePrivateFolder, privateFolder } from "../store/private-folder.ts";
import {
  describeValues,
  readSetting,
  SETTING_NAMES,
  type SettingName,
  settingNamed,
  settingOf,
} from "../store/settings.ts";
import { storeOf } from "../store/stores.ts";
import { updateConfig } from "../store/update-config.ts";
import type { Workspace } from "../store/workspace.ts";
import { defineOperation } from "./operation.ts";
import { described } from "./shapes.ts";

function configSchema() {
  return z.object({
    settings: z.record(z.string(), z.nullable(z.union([z.string(), z.boolean()]))),
    warnings: z.array(z.string()),
  });
}

/** The settings in force: one, or all. */
export const getConfig = defineOperation({
  input: z.strictObject({ key: z.optional(z.string()) }),
  output: configSchema,
  run: async (workspace, { key }) => ({
    settings: valuesOf(workspace, key ? [requireSetting(key)] : SETTING_NAMES),
    warnings: [],
  }),
});

/** Writes a setting to the file that it belongs in. A null value returns it to its default. */
export const setConfig = defineOperation({
  input: z.strictObject({
    key: z.string(),
    value: z.nullable(z.union([z.string(), z.boolean()])),
    scope: described(z.enum(SCOPES), "For a setting that both files can hold."),
    repo: described(z.boolean(), "Set it for this user in this repository only."),
  }),
  output: configSchema,
  async run(workspace, input) {
    const name = requireSetting(input.key);
    const value = input.value === null ? undefined : readSetting(name, input.value);
    if (value === undefined && input.value !== null)
      throw new EngramError("usage", `${name} must be ${describeValues(name)}.`);
    if (input.repo) requireRepositorySetting(workspace, name);
    const store = storeOf(workspace, scopeOf(workspace, name, input.scope));
    const warnings = await withStoreLocks([store], async () => {
      if (input.repo) updateConfig(await preparePrivateFolder(workspace), "repository", { [name]: value });
      else updateConfig(store.folder, store.scope, { [name]: value });
      if (!input.repo && name in readConfig(privateFolder(workspace), "repository")) {
        return [`This repository has its own ${name}, which wins here: engram config unset ${name} --repo`];
      }
      if (name !== "tracked") return [];
      const { applyTracking } = await import("../store/tracking.ts");
      return applyTracking(store.folder, value !== false);
    });
    return { settings: valuesOf(workspace, [name]), warnings };
  },
});

function valuesOf(workspace: Workspace, names: SettingName[]): Record<string, string | boolean | null> {
  const settings = readSettings(workspace);
  return Object.fromEntries(names.map((name) => [name, settings[name] ?? null]));
}

function requireSetting(key: string): SettingName {
  const name = settingNamed(key);
  if (!name)
    throw new EngramError("usage", `There is no setting "${key}".`, `Choose from ${SETTING_NAMES.join(", ")}.`);
  return name;
}

function requireRepositorySetting({ repository, project, cwd }: Workspace, name: SettingName): void {
  if (!settingOf(name).files.includes("repository"))
    throw new EngramError("usage", `${name} cannot be set for one repository.`, "Leave out --repo.");
  if (!repository && !project)
    throw new EngramError("not_found", `${cwd} is in no repository.`, "Run this in one, or leave out --repo.");
}

function scopeOf({ project }: Workspace, name: SettingName, asked: MemoryScope | undefined): MemoryScope {
  const { files } = settingOf(name);
  if (asked && !files.includes(asked))
    throw new EngramError("usage", `${name} is not a ${asked} setting.`, "Leave out the scope.");
  return asked ?? (files.includes("project") && (project || !files.includes("personal")) ? "project" : "personal");
}
