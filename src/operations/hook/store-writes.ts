import { lstatSync } from "node:fs";
import { join } from "node:path";
import { below, resolvePath, siteOf, UNKNOWN } from "../../guard/paths.ts";
import { readCommand } from "../../guard/shell/read-command.ts";
import type { Step } from "../../guard/shell/step.ts";
import { placeOf } from "../../guard/sources.ts";
import { listEntryFiles } from "../../store/listing.ts";
import { realPath } from "../../store/real-path.ts";
import { type Store, storesToRead } from "../../store/stores.ts";
import { matchesGlob } from "../../text/glob.ts";
import type { Turn } from "./turn.ts";

const MOST_COMMAND_CHARACTERS = 2 ** 20;
const MOST_FILES = 200;

export interface StoreWrite {
  store: Store;
  /** The file's path from the store's folder: `config.json`, or one under `engrams/`. */
  file: string;
  /** What is written, or the command that writes it. */
  text?: string;
}

type ToolTurn = Turn<"before-tool" | "after-tool">;

export function storesOf({ workspace, projectOnly }: Turn): Store[] {
  return storesToRead(workspace, "all").filter(({ scope }) => !projectOnly || scope === "project");
}

export function stepsOf({ workspace, event }: ToolTurn): Step[] {
  const { shell } = event.tool;
  if (shell?.kind !== "bash" || shell.command.length > MOST_COMMAND_CHARACTERS) return [];
  return readCommand(shell.command, siteOf({ ...placeOf(workspace), cwd: realPath(shell.cwd) })).steps;
}

/** The files of a store that a tool call writes without going through engram. */
export function storeWrites(turn: ToolTurn): StoreWrite[] {
  const { shell, writes } = turn.event.tool;
  const byTool = writes.flatMap(({ path, action, text }) =>
    action === "delete" ? [] : { path: realPath(path), text },
  );
  const byShell = stepsOf(turn).flatMap(({ files }) =>
    files.flatMap(({ path, access }) => (access === "write" ? { path, text: shell?.command } : [])),
  );
  return storesOf(turn).flatMap((store) => {
    const folder = resolvePath("/", realPath(store.folder));
    return [...byTool, ...byShell].flatMap(({ path, text }) =>
      filesNamed(store, below(folder, resolvePath("/", path)) ?? "").map((file) => ({ store, file, text })),
    );
  });
}

function filesNamed(store: Store, file: string): string[] {
  if (file !== "config.json" && !file.startsWith("engrams/")) return [];
  const glob = file.replaceAll(UNKNOWN, "*");
  if (!/[*?]/.test(glob)) return [file];
  const all = listEntryFiles(store.entries).names.map((name) => `engrams/${name}`);
  const named = all.filter((each) => matchesGlob(glob, each)).slice(0, MOST_FILES);
  return named.length > 0 ? named : [file];
}

/** Differs once the file has been written. */
export function writeMarkOf(store: Store, file: string): string {
  const stats = lstatSync(join(store.folder, file), { throwIfNoEntry: false });
  return stats ? `${stats.size}-${stats.ctimeMs}` : "";
}
