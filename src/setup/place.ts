import type { UserPlace } from "./locations.ts";

export interface SetupPlace extends UserPlace {
  /** The project's root; undefined outside one. */
  root: string | undefined;
  engramHome: string;
  /** The folder of engram's package.json, from which hosts load the in-process plugins. */
  packageDir: string;
  /** The text of the block in AGENTS.md. */
  guidance: string;
  platform?: NodeJS.Platform;
}

export function isWindows(place: SetupPlace): boolean {
  return (place.platform ?? process.platform) === "win32";
}
