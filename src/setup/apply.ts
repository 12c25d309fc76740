import { chmodSync } from "node:fs";
import { EngramError } from "../errors.ts";
import { encodeFile } from "../store/read-file.ts";
import { saveBlanks } from "./blanks-record.ts";
import { followLinks, putFile, readSettingsFile } from "./files.ts";
import type { SetupPlace } from "./place.ts";
import type { Plan } from "./plan.ts";

/** Carries out a plan, unless a file changed while the person was reading it. */
export function applyPlan(place: SetupPlace, { writes }: Plan): void {
  for (const { path, before } of writes) {
    if (followLinks(path) !== path || readSettingsFile(path)?.text !== before?.text) {
      throw new EngramError(
        "refused",
        `${path} changed after the plan was made, so nothing was written`,
        "Run this again.",
      );
    }
  }
  for (const { path, before, after, blanks, keptFolder, executable } of writes) {
    putFile(path, after === undefined ? undefined : encodeFile(after, before), keptFolder);
    if (executable && !before) chmodSync(path, 0o755);
    saveBlanks(place.engramHome, path, blanks);
  }
}
