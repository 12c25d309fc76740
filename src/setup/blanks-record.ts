import { join } from "node:path";
import { prepareHome } from "../store/scratch.ts";
import { fieldsOf, parseFields } from "../text/json.ts";
import type { Blanks } from "./document.ts";
import { putFile, readSettingsFile } from "./files.ts";

// Uninstall removes whatever taking engram out leaves empty, so it also works in a teammate's clone. That is wrong only
// for a folder, file or list that was empty before install. Those are noted here; no copy of anyone's settings is kept.

const FILE_NAME = "empty-before-install.json";

export function readBlanks(engramHome: string, path: string): Blanks {
  return Object.fromEntries(
    Object.entries(fieldsOf(readRecord(engramHome)[path])).map(([name, text]) => [name, String(text)]),
  );
}

export function saveBlanks(engramHome: string, path: string, blanks: Blanks): void {
  const { [path]: old, ...record } = readRecord(engramHome);
  if (Object.keys(blanks).length > 0) record[path] = blanks;
  else if (old === undefined) return;
  prepareHome(engramHome);
  const content = Object.keys(record).length > 0 ? `${JSON.stringify(record, null, 2)}\n` : undefined;
  putFile(join(engramHome, FILE_NAME), content, engramHome);
}

function readRecord(engramHome: string): Record<string, unknown> {
  return parseFields(readSettingsFile(join(engramHome, FILE_NAME))?.text ?? "");
}
