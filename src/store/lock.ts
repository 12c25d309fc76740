import { lstatSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { EngramError, unlessMissing } from "../errors.ts";
import { isRunning, ownIdentity } from "./process-identity.ts";
import { prepareCache, uniqueWord } from "./scratch.ts";
import type { Store } from "./stores.ts";

const WAIT_LIMIT_MS = 120_000;
const HEARTBEAT_MS = 2000;
/** A holder in another container or on another machine cannot be asked, so it has to keep its claim fresh. */
const SILENT_FOR_DEAD_MS = 30_000;

/** Takes the stores' write locks in one fixed order, so that two opposite moves cannot wait for each other. */
export function withStoreLocks<T>(stores: Store[], work: () => Promise<T> | T): Promise<T> {
  const [first, ...rest] = stores.toSorted((a, b) => (a.scope < b.scope ? -1 : 1));
  return first ? withLock(prepareCache(first), "write", () => withStoreLocks(rest, work)) : Promise.resolve(work());
}

/**
 * Runs `work` while no other process holds the lock `name` in `folder`.
 *
 * Each contender creates a claim file of its own, and holds the lock once a listing shows no other live claim.
 * No two share a file name, so clearing a dead process's claim can never remove a live one's.
 */
export async function withLock<T>(
  folder: string,
  name: string,
  work: () => Promise<T> | T,
  waitMs = WAIT_LIMIT_MS,
): Promise<T> {
  const { space, pid, started } = ownIdentity();
  // With the folder's inode in the name, a claim that was committed or copied here counts for nothing.
  const prefix = `${name}-${statSync(folder).ino}.lock.`;
  const claim = prefix + [uniqueWord(), space, pid, started].join(".");
  const path = join(folder, claim);
  const liveRivals = (): string[] =>
    readdirSync(folder).filter(
      (each) => each.startsWith(prefix) && each !== claim && !clearIfDead(folder, each, space),
    );

  const deadline = Date.now() + waitMs;
  const heartbeat = setInterval(() => unlessMissing(() => utimesSync(path, new Date(), new Date())), HEARTBEAT_MS);
  try {
    for (let claimed = false, round = 1; ; round++) {
      const rivals = liveRivals();
      if (rivals.length === 0 && claimed) return await work();
      if (rivals.length === 0) {
        writeFileSync(path, "", { flag: "wx" });
        claimed = true;
        continue;
      }
      // Of two that claimed at once, the one whose name sorts first stays.
      if (claimed && rivals.some((rival) => rival < claim)) {
        rmSync(path, { force: true });
        claimed = false;
      }
      if (Date.now() > deadline) throw stillLocked(folder, rivals[0] ?? "");
      await pause(1 + Math.random() * Math.min(4 * round, 80));
    }
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}

function ownerOf(claim: string) {
  const [space = "", pid = "", started = ""] = claim.split(".").slice(-3);
  return { space, pid: Number(pid), started };
}

function clearIfDead(folder: string, claim: string, ownSpace: string): boolean {
  const path = join(folder, claim);
  const owner = ownerOf(claim);
  const dead =
    owner.space === ownSpace
      ? !isRunning(owner)
      : Date.now() - (unlessMissing(() => lstatSync(path).mtimeMs) ?? 0) > SILENT_FOR_DEAD_MS;
  if (dead) rmSync(path, { force: true });
  return dead;
}

function stillLocked(folder: string, claim: string): EngramError {
  const message = `Process ${ownerOf(claim).pid} is still writing, and holds ${join(folder, claim)}.`;
  return new EngramError("locked", message, "Try again when it has finished, or end it.");
}
