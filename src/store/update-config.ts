import { setValue } from "../text/json-splice.ts";
import { writeFileAtomic } from "./atomic-file.ts";
import { CONFIG_VERSION, parseConfig, settingsIn } from "./config.ts";
import { encodeFile } from "./read-file.ts";
import { type ConfigFile, settingNamed } from "./settings.ts";

/** Sets keys (undefined removes one), keeping the file's other keys, comments and layout. The caller holds the lock. */
export function updateConfig(folder: string, scope: ConfigFile, changes: Record<string, unknown>): void {
  const { path, file, properties } = parseConfig(folder, scope);
  const nameOf = (key = ""): string => settingNamed(key) ?? key;
  // A file that would still be unusable, or is a newer engram's, is left as it is.
  settingsIn({ path, file, properties: properties.filter(({ key }) => !Object.hasOwn(changes, nameOf(key))) }, scope);
  const typed = new Map(properties.map(({ key }) => [nameOf(key), key]));
  const text = Object.entries({ ...(!typed.has("version") && { version: CONFIG_VERSION }), ...changes }).reduce(
    (edited, [name, value]) => setValue(edited, [typed.get(name) ?? name], value),
    file.text,
  );
  if (text !== file.text) writeFileAtomic(path, encodeFile(text, file));
}
