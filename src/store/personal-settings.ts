import { existsSync } from "node:fs";
import { join } from "node:path";
import { privateFolder } from "./private-folder.ts";
import { type Settings, settingsFrom } from "./settings.ts";
import type { Workspace } from "./workspace.ts";

/** The settings without the project's file, which has no say in what hooks do. Loads no parser unless there is a file. */
export async function readPersonalSettings(workspace: Workspace): Promise<Settings> {
  const read = async (folder: string, file: "personal" | "repository") =>
    existsSync(join(folder, "config.json")) ? (await import("./config.ts")).readConfig(folder, file) : {};
  return settingsFrom({
    personal: await read(workspace.home, "personal"),
    repository: await read(privateFolder(workspace), "repository"),
  });
}
