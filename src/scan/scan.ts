import type { Finding } from "./finding.ts";
import { scanHazards } from "./hazards.ts";
import { scanSecrets } from "./secrets.ts";

/** Every finding, in the order of the text. */
export async function scanText(text: string): Promise<Finding[]> {
  const findings = [...(await scanSecrets(text)), ...scanHazards(text)];
  return findings.sort((a, b) => a.line - b.line || a.column - b.column);
}
