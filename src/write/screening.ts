import type { Scope } from "../entry/fields.ts";
import { readFields } from "../entry/parse.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import type { Finding } from "../scan/finding.ts";
import { scanText } from "../scan/scan.ts";
import { redactSecrets } from "../scan/secrets.ts";
import { scanPolicy } from "../store/config.ts";
import { describeFinding, findingKey, findingsIn } from "../store/findings.ts";
import type { Workspace } from "../store/workspace.ts";
import { mapTexts } from "../text/map-texts.ts";
import type { Change } from "./change.ts";

const FINDINGS_SHOWN = 5;

/** Applies the store's scan policy to a change. Gives the text to write, which may record accepted secrets. */
export async function applyScanPolicy(
  workspace: Workspace,
  change: Change,
  text: string,
  entry: Entry,
): Promise<{ text: string; warnings: string[] }> {
  const { store, before, allowSecrets, addsNoText, screened } = change;
  const policy = addsNoText || screened ? "off" : scanPolicy(store);
  if (policy === "off") return { text, warnings: [] };

  const findings = await findingsIn(text, entry, scanText);
  // Only what the file held before counts, so that new text cannot accept itself.
  const accepted = new Set(before && entry.accepted ? readFields(before.text).fields.accepted : []);
  const fresh = findings.filter((finding) => finding.kind !== "secret" || !accepted.has(findingKey(finding)));
  if (fresh.length > 0 && policy === "block" && !allowSecrets) {
    const otherwise = workspace.agent ? "ask the user" : "allow it with --allow-secrets";
    const hint = `Take that out (name where a secret is kept, not its value). If it is harmless, ${otherwise}.`;
    throw new EngramError("refused", `Nothing was written: the entry holds ${describeAll(fresh)}.`, hint);
  }

  const records = allowSecrets && !workspace.agent;
  // A fingerprint goes when its secret does, since a weak password could be guessed from it.
  const keys = findings
    .filter(({ kind }) => kind === "secret")
    .map(findingKey)
    .filter((key) => records || accepted.has(key));
  const recorded =
    keys.length > 0 || entry.accepted
      ? patchEntry(text, { accepted: keys.length > 0 ? [...new Set(keys)] : null })
      : text;
  const how = allowSecrets ? "Written because secrets were allowed (--allow-secrets), though" : "Written, but";
  return {
    text: recorded,
    warnings:
      fresh.length > 0 ? [`${how} it holds ${describeAll(fresh)}.${withholding(fresh, store.scope, entry.id)}`] : [],
  };
}

/** A value with its secrets masked, for what a write reports and for file names. */
export function redacted<Value>(value: Value): Promise<Value> {
  return mapTexts(value, redactSecrets, ["id", "path", "created", "updated", "type", "scope"]);
}

function describeAll(findings: Finding[]): string {
  const more = findings.length - FINDINGS_SHOWN;
  return findings.slice(0, FINDINGS_SHOWN).map(describeFinding).join("; ") + (more > 0 ? `; and ${more} more` : "");
}

function withholding(findings: Finding[], scope: Scope, id: string): string {
  const withheld = scope === "personal" || findings.some(({ kind }) => kind !== "secret");
  return withheld ? ` Agents will not be given it until you run: engram trust ${id}` : "";
}
