import {
  closeSync,
  fchmodSync,
  fsync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { systemCode } from "../errors.ts";
import { temporaryPath } from "./scratch.ts";

const FLUSHES_AT_ONCE = 32;
const BUSY_CODES = ["EPERM", "EBUSY", "EACCES"];
const BUSY_ATTEMPTS = 40;
const BUSY_PAUSE_MS = 50;

/**
 * Replaces `path` in one step, keeping its mode. The temporary file lies in `scratch`, on the same disk:
 * write-file-atomic would put it among the entries, where git and editors would see it.
 */
export function writeFileAtomic(path: string, content: string | Uint8Array, scratch = dirname(path)): void {
  stageFile(path, content, scratch).commit();
}

export interface StagedFile {
  /** The temporary file, while it still has to go through `flushStaged`. */
  unflushed?: string;
  commit(): void;
  discard(): void;
}

/** The part of an atomic write that needs disk space, so that a batch can finish it before changing anything. */
export function stageFile(path: string, content: string | Uint8Array, scratch: string, flushLater = false): StagedFile {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = temporaryPath(scratch);
  const discard = (): void => rmSync(temporary, { force: true });
  const orDiscard = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      discard();
      throw error;
    }
  };
  orDiscard(() => {
    const existing = lstatSync(path, { throwIfNoEntry: false });
    const descriptor = openSync(temporary, "wx");
    try {
      if (existing?.isFile()) fchmodSync(descriptor, existing.mode);
      writeFileSync(descriptor, content);
      if (!flushLater) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
  return {
    unflushed: flushLater ? temporary : undefined,
    commit: () => orDiscard(() => renameFile(temporary, path)),
    discard,
  };
}

/** Flushes that run side by side share the disk's commits, which makes a large batch ten times quicker. */
export async function flushStaged(files: Iterable<StagedFile>): Promise<void> {
  const paths = [...files].flatMap(({ unflushed }) => unflushed ?? []);
  const flushRest = async (): Promise<void> => {
    for (let path = paths.pop(); path; path = paths.pop()) {
      const descriptor = openSync(path, "r+");
      const error = await new Promise((done) => fsync(descriptor, done));
      closeSync(descriptor);
      if (error) throw error;
    }
  };
  await Promise.all(Array.from({ length: FLUSHES_AT_ONCE }, flushRest));
}

export function renameFile(from: string, to: string): void {
  whileBusy(() => renameSync(from, to));
}

export function removeFile(path: string): void {
  whileBusy(() => rmSync(path, { force: true }));
}

/** Makes renames and removals in `folder` survive a power cut. Windows cannot open a folder, and has no need to. */
export function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Windows refuses to replace a file while a reader, indexer or virus scanner has it open. */
function whileBusy(step: () => void): void {
  for (let attempt = 1; ; attempt++) {
    try {
      step();
      return;
    } catch (error) {
      const busy = process.platform === "win32" && BUSY_CODES.includes(systemCode(error) ?? "");
      if (!busy || attempt === BUSY_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_PAUSE_MS);
    }
  }
}
