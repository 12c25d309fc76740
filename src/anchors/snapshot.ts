import { realpathSync } from "node:fs";
import { join } from "node:path";
import { type Blob, readBlobs } from "../git/blobs.ts";
import { ignoredAmong, listFiles, listFilesAt } from "../git/files.ts";
import { namedCommit } from "../git/history.ts";
import { isTreePath } from "./paths.ts";
import {
  ABSENT,
  type Contents,
  contentsOf,
  IGNORED,
  locate,
  MAX_FILE_BYTES,
  OUTSIDE,
  readLocated,
  TOO_LARGE,
} from "./work-tree.ts";

/** The files of a repository at one moment: as they are on disk, or in a commit. */
export interface Snapshot {
  root: string;
  commit?: string;
  list(): Promise<string[]>;
  /** Any path is safe to ask for: one that may not be read yields a problem. */
  read(paths: string[]): AsyncIterable<[path: string, contents: Contents]>;
}

const BLOBS_AT_ONCE = 200;

export async function snapshotOf(root: string, ref?: string): Promise<Snapshot> {
  return ref === undefined ? workTreeSnapshot(root) : commitSnapshot(root, await namedCommit(root, ref));
}

export function workTreeSnapshot(givenRoot: string): Snapshot {
  const root = realpathSync.native(givenRoot);
  let listing: Promise<Set<string>> | undefined;
  return {
    root,
    async list() {
      listing ??= listFiles(root).then((paths) => new Set(paths));
      return [...(await listing)];
    },
    async *read(paths) {
      const listed = await listing;
      const files = paths.map((path) => [path, isTreePath(path) ? locate(root, join(root, path)) : OUTSIDE] as const);
      const unlisted = files.flatMap(([, real]) => ("path" in real && !listed?.has(real.path) ? [real.path] : []));
      const ignored = await ignoredAmong(root, unlisted);
      for (const [path, real] of files) {
        if ("problem" in real) yield [path, real];
        else yield [path, ignored.has(real.path) ? IGNORED : readLocated(root, real.path)];
      }
    },
  };
}

function commitSnapshot(root: string, commit: string): Snapshot {
  return {
    root,
    commit,
    list: () => listFilesAt(root, commit),
    async *read(paths) {
      for (const path of paths) if (!isTreePath(path)) yield [path, OUTSIDE];
      const inside = paths.filter(isTreePath);
      for (let start = 0; start < inside.length; start += BLOBS_AT_ONCE) {
        const batch = inside.slice(start, start + BLOBS_AT_ONCE);
        const files = await readCommitted(
          root,
          batch.map((path) => ({ commit, path })),
        );
        for (const [at, path] of batch.entries()) yield [path, files[at] ?? ABSENT];
      }
    },
  };
}

export async function readCommitted(root: string, files: { commit: string; path: string }[]): Promise<Contents[]> {
  const names = files.map(({ commit, path }) => `${commit}:./${path}`);
  return (await readBlobs(root, names, MAX_FILE_BYTES)).map(blobContents);
}

function blobContents(blob: Blob): Contents {
  if (blob === "absent") return ABSENT;
  return blob === "too large" ? TOO_LARGE : contentsOf(blob);
}

export async function readOne(snapshot: Snapshot, path: string): Promise<Contents> {
  for await (const [, contents] of snapshot.read([path])) return contents;
  return ABSENT;
}
