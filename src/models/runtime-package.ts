import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";

export interface RuntimePackage {
  name: string;
  version: string;
}

/** Whether `installPackage` has put this version in the folder. */
export function hasPackage(runtime: string, { name, version }: RuntimePackage): boolean {
  const manifest = unlessMissing(() => readFileSync(join(runtime, "node_modules", name, "package.json"), "utf8"));
  return /"version": ?"(.*?)"/.exec(manifest ?? "")?.[1] === version;
}
