import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";

/** What this user has approved. It lives in the personal folder, so nothing in a repository can add to it. */
export interface Trust {
  version: 1;
  /** By the hash of an entry's whole text. */
  content: Record<string, { id: string; trusted: string }>;
  /** By the hash of a task's evidence command, together with its entry and project. */
  evidence: Trust["content"];
}

export function trustPath(home: string): string {
  return join(home, "trust.json");
}

export function readTrust(home: string): Trust {
  const text = unlessMissing(() => readFileSync(trustPath(home), "utf8")) ?? "{}";
  try {
    const stored = JSON.parse(text);
    return { ...stored, version: 1, content: { ...stored.content }, evidence: { ...stored.evidence } };
  } catch (cause) {
    throw new EngramError("unreadable", `${trustPath(home)} is not valid JSON.`, "Correct or delete it.", { cause });
  }
}

/** An unreadable file approves nothing, and must not stop a read. */
export function readTrustOrNone(home: string): Trust {
  try {
    return readTrust(home);
  } catch {
    return { version: 1, content: {}, evidence: {} };
  }
}
