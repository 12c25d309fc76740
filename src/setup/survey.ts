import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { EngramError } from "../errors.ts";
import type { Document, InstalledPart } from "./document.ts";
import { naming } from "./document.ts";
import { landingPath, readSettingsFile } from "./files.ts";
import { HOST_NAMES, type HostName, INSTALLERS } from "./installers.ts";
import { hostFolder, type InstallScope } from "./locations.ts";
import { vaultOf } from "./obsidian.ts";
import { isWindows, type SetupPlace } from "./place.ts";

export interface InstalledFile {
  host: HostName;
  scope: InstallScope;
  path: string;
  parts: InstalledPart[];
  /** The parts are exactly what install writes. A project's commands came with the clone: never run them unless this is true. */
  current: boolean;
  /** Why the file could not be read; whether it holds engram is then unknown. */
  problem?: EngramError;
}

/** The hosts with a folder of settings, for the user or the project, or a program on the PATH. */
export function detectHosts(place: SetupPlace): HostName[] {
  const { root, env } = place;
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  const endings = isWindows(place) ? [".exe", ".cmd"] : [""];
  const signsOf = (host: HostName): string[] => {
    if (host === "git") return [];
    if (host === "agents-md") return root ? [join(root, "AGENTS.md"), join(root, "CLAUDE.md")] : [];
    if (host === "obsidian") return root ? [join(vaultOf(root), ".obsidian")] : [];
    const programs = folders.flatMap((folder) => endings.map((ending) => join(folder, host + ending)));
    return [hostFolder(host, place), ...(root ? [hostFolder(host, root)] : []), ...programs];
  };
  return HOST_NAMES.filter((host) => signsOf(host).some((path) => existsSync(path)));
}

/** Each file of the project or the user that holds a part of engram, or cannot be read. */
export function listInstalled(place: SetupPlace): InstalledFile[] {
  return HOST_NAMES.flatMap((host) =>
    INSTALLERS[host].scopes.flatMap((scope) => {
      if (scope === "project" && place.root === undefined) return [];
      const root = scope === "project" ? place.root : undefined;
      return INSTALLERS[host]
        .documents(place, root)
        .map((document) => ({ host, scope, path: document.path, ...inspect(document, root) }))
        .filter(({ parts, problem }) => parts.length > 0 || problem);
    }),
  );
}

function inspect(document: Document, root: string | undefined): Pick<InstalledFile, "parts" | "current" | "problem"> {
  try {
    const text = readSettingsFile(landingPath(document.path, document.inGitFolder ? undefined : root))?.text ?? "";
    return naming(document.path, () => {
      const parts = document.parts(text);
      const asInstalled = parts.length > 0 && isDeepStrictEqual(parts, document.parts(document.add("").text));
      return { parts, current: asInstalled && document.add(text).text === text };
    });
  } catch (problem) {
    if (!(problem instanceof EngramError)) throw problem;
    return { parts: [], current: false, problem };
  }
}
