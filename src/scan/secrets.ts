import { findContextSecrets } from "./context-rules.ts";
import { findRandomTokens } from "./entropy.ts";
import type { SecretFinding } from "./finding.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findWithSecretlint } from "./secretlint.ts";
import { mergeSpans, positionsIn, type Span } from "./spans.ts";
import { findVendorTokens } from "./vendor-rules.ts";

const FINGERPRINT_LENGTH = 12;

export async function scanSecrets(text: string): Promise<SecretFinding[]> {
  const spans = await findSecrets(text);
  if (spans.length === 0) return [];
  const { createHash } = await import("node:crypto");
  const positionOf = positionsIn(text);
  return spans.map(({ rule, start, end }) => {
    // A key that spans lines is the same key after a change of line ends or indentation.
    const secret = text.slice(start, end).replace(/[\r\n]\s*/g, "");
    const fingerprint = createHash("sha256").update(secret).digest("hex").slice(0, FINGERPRINT_LENGTH);
    return { rule, kind: "secret", ...positionOf(start), fingerprint };
  });
}

/** The text with `[redacted:<rule>]` in place of each secret. */
export async function redactSecrets(text: string): Promise<string> {
  let redacted = "";
  let copied = 0;
  for (const { rule, start, end } of await findSecrets(text)) {
    redacted += `${text.slice(copied, start)}[redacted:${rule}]`;
    copied = end;
  }
  return redacted + text.slice(copied);
}

/** The most specific rules come first, and name the finding where several match. */
async function findSecrets(text: string): Promise<Span[]> {
  return mergeSpans([
    ...findPrivateKeys(text),
    ...(await findWithSecretlint(text)),
    ...findVendorTokens(text),
    ...findContextSecrets(text),
    ...findRandomTokens(text),
  ]);
}
