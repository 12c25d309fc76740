import type { Fields } from "../entry/schema.ts";
import type { Finding } from "../scan/finding.ts";
import { toLf } from "../text/lines.ts";

type Scanner = (text: string) => Finding[] | Promise<Finding[]>;

/** A YAML escape or a value that continues on another line: the header may then say more than its raw text shows. */
const DECODED_VALUE = /\\|\n[ \t]/;

/** Scans an entry's file, and also its fields as they read once decoded. */
export async function findingsIn(source: string, fields: Partial<Fields>, scan: Scanner): Promise<Finding[]> {
  const text = toLf(source);
  const findings = await scan(text);
  if (!DECODED_VALUE.test(text.slice(0, text.indexOf("\n---", 1)))) return findings;
  const seen = new Set(findings.map(findingKey));
  const hidden = (await scan(textsOf({ ...fields, body: "" }).join("\n"))).filter(
    (each) => !seen.has(findingKey(each)),
  );
  return [...hidden.map((finding) => ({ ...finding, line: 1, column: 1 })), ...findings];
}

/** What an entry's `accepted` list holds for a secret. */
export function findingKey(finding: Finding): string {
  return finding.kind === "secret" ? `${finding.rule}:${finding.fingerprint}` : finding.rule;
}

export function describeFinding({ kind, rule, line, column }: Finding): string {
  const what = { secret: "a secret", injection: "an order aimed at a model", invisible: "invisible characters" }[kind];
  return `${what} (${rule}) at line ${line}, column ${column}`;
}

export function textsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsOf) : [];
}
