import { basename, dirname } from "node:path";
import { pathWithin } from "../store/project-path.ts";
import { nameHash } from "../text/hash.ts";

interface Named {
  /** Safe to record: it holds no absolute path and no credentials. */
  name: string;
}

export interface FileSource extends Named {
  kind: "file";
  path: string;
  /** The project's folder, which names are relative to. */
  root: string;
  inside: boolean;
  /** The path below the folder that was walked, when it was not named itself. */
  walked?: string;
}

export interface UrlSource extends Named {
  kind: "url";
  /** As it was typed, so never to be recorded or shown. */
  url: string;
}

export interface StdinSource extends Named {
  kind: "stdin";
  stream: AsyncIterable<Uint8Array>;
}

export type Source = FileSource | UrlSource | StdinSource;

/** Both paths are real paths. */
export function fileSource(path: string, root: string): FileSource {
  const below = pathWithin(root, path);
  // The hash keeps apart two files of one name without telling where they are.
  const name = below ?? `external:${nameHash(dirname(path)).slice(0, 8)}/${basename(path)}`;
  return { kind: "file", name, path, root, inside: below !== undefined };
}
