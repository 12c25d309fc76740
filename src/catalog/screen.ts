import type { Scope } from "../entry/fields.ts";
import { scanHazards } from "../scan/hazards.ts";
import type { EntryFile } from "../store/entry-file.ts";
import { findingsIn } from "../store/findings.ts";
import type { Suspicion } from "./layout.ts";

/** Why a file should be kept from agents, if it should. Files that came by a pull or by hand never met the write scan. */
export async function screen({ text, entry }: EntryFile, scope: Scope): Promise<Suspicion | undefined> {
  const scan = scope === "personal" ? (await import("../scan/scan.ts")).scanText : scanHazards;
  const findings = await findingsIn(text, entry, scan);
  if (findings.length === 0) return undefined;
  const { contentHash } = await import("../text/sha256.ts");
  return { rules: [...new Set(findings.map(({ rule }) => rule))], hash: contentHash(text) };
}
