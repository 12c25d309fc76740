import { realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { EngramError, systemCode } from "../errors.ts";
import { listFolder } from "./folder-files.ts";
import { hasKnownEnding } from "./formats.ts";
import { fileSource, type Source } from "./source.ts";

const SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;
const PROTECTED = "the guard protects it";

export interface Surroundings {
  cwd: string;
  /** The project's folder. */
  root: string;
  /** Given an absolute path: whether the guard protects it. */
  skip?: (path: string) => boolean;
}

export interface Expansion {
  sources: Source[];
  skipped: { source: string; reason: string }[];
  failed: { source: string; error: EngramError }[];
}

/** Turns files, folders, URLs and `-` into sources, each once. It reads and fetches nothing. */
export async function expandArguments(args: string[], surroundings: Surroundings): Promise<Expansion> {
  const expansion: Expansion = { sources: [], skipped: [], failed: [] };
  const sources = new Map<string, Source>();
  for (const argument of args) {
    try {
      for (const source of await sourcesOf(argument, surroundings, expansion)) sources.set(source.name, source);
    } catch (cause) {
      const code = systemCode(cause);
      const failure =
        code &&
        new EngramError(
          code === "ENOENT" ? "not_found" : "io",
          `${argument} cannot be opened (${code}).`,
          "Check the path.",
        );
      const error = failure || cause;
      if (!(error instanceof EngramError)) throw cause;
      // The rest of a URL may hold credentials.
      expansion.failed.push({ source: SCHEME.exec(argument)?.[0].concat("…") ?? argument, error });
    }
  }
  return { ...expansion, sources: [...sources.values()] };
}

async function sourcesOf(argument: string, surroundings: Surroundings, { skipped }: Expansion): Promise<Source[]> {
  const { cwd, skip } = surroundings;
  if (argument === "-") return [{ kind: "stdin", name: "stdin", stream: process.stdin }];
  if (SCHEME.test(argument)) return [await (await import("./url/url-source.ts")).urlSource(argument)];

  const root = realpathSync.native(surroundings.root);
  const typed = resolve(cwd, argument);
  // A link that is named is followed, and its target is what is judged and recorded.
  const path = realpathSync.native(typed);
  const named = fileSource(path, root);
  if (fileSource(typed, root).inside && !named.inside) {
    throw new EngramError(
      "refused",
      `${argument} is a link that leads out of the project.`,
      "Name its target instead.",
    );
  }
  if (skip?.(typed) || skip?.(path)) {
    throw new EngramError(
      "refused",
      `${argument} cannot be ingested: ${PROTECTED}.`,
      "Copy what is safe into another file.",
    );
  }
  if (!statSync(path).isDirectory()) return [named];

  const { files, passed } = await listFolder(path);
  for (const each of passed)
    skipped.push({ source: fileSource(join(path, each.path), root).name, reason: each.reason });
  return files.flatMap((walked) => {
    const source = { ...fileSource(join(path, walked), root), walked };
    const isKnown = hasKnownEnding(`${basename(path)}/${walked}`);
    const reason = skip?.(source.path) ? PROTECTED : !isKnown && "it is in no format that engram reads";
    if (reason) skipped.push({ source: source.name, reason });
    return reason ? [] : source;
  });
}
