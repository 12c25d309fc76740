import { EngramError } from "../../errors.ts";
import { redactSecrets } from "../../scan/secrets.ts";
import type { UrlSource } from "../source.ts";

const SECRET_NAME =
  /token|secret|passw|pwd|credential|signature|session|auth|key$|^(?:sig|code|sid|jwt|pass|hmac)$|^x-(?:amz|goog)-/i;
const SECRET_VALUE = /^(?=.*\d)(?=.*[a-z])[\w+/=.~ -]{24,}$|:\/\/[^/]*@|[?&]\w+=/i;

export async function urlSource(url: string): Promise<UrlSource> {
  if (!URL.canParse(url))
    throw new EngramError("refused", "That is not a valid URL.", "Check it, and put it in quotes.");
  const recorded = new URL(url);
  refuseOtherSchemes(recorded);
  recorded.username = "";
  recorded.password = "";
  recorded.hash = "";
  recorded.pathname = recorded.pathname.replace(/;jsessionid=[^/]*/i, "");
  const kept: [string, string][] = [];
  for (const [name, value] of recorded.searchParams) {
    const isSecret =
      SECRET_NAME.test(name) || SECRET_VALUE.test(value || name) || (await redactSecrets(value)) !== value;
    if (!isSecret) kept.push([name, value]);
  }
  recorded.search = new URLSearchParams(kept).toString();
  const redacted = await redactSecrets(recorded.href);
  return { kind: "url", url, name: URL.canParse(redacted) ? redacted : recorded.origin };
}

export function refuseOtherSchemes({ protocol }: URL): void {
  if (protocol === "http:" || protocol === "https:") return;
  const message = `Only http and https URLs are fetched, not ${protocol}`;
  throw new EngramError("refused", message, "Download it yourself, and ingest the file.");
}
