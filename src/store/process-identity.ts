import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { systemCode } from "../errors.ts";
import { nameHash } from "../text/hash.ts";

/** Enough to tell later whether this very process still runs. */
export interface ProcessIdentity {
  /** Stands for the machine and container in which `pid` has a meaning. */
  space: string;
  pid: number;
  /** Tells a process from a later one with the same pid, where the system says. */
  started: string;
}

export function ownIdentity(): ProcessIdentity {
  const space = nameHash(hostname() + (fromProc(() => readlinkSync("/proc/self/ns/pid")) ?? ""));
  return { space, pid: process.pid, started: linuxStatus(process.pid)?.started ?? "0" };
}

/** Whether a process of this machine and container is still running. */
export function isRunning({ pid, started }: ProcessIdentity): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return false;
  }
  const status = linuxStatus(pid);
  // A killed process answers signals until its parent collects it.
  return !status || (status.state !== "Z" && status.started === started);
}

function linuxStatus(pid: number): { state?: string; started?: string } | undefined {
  const line = fromProc(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], started: fields[19] };
}

function fromProc(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
