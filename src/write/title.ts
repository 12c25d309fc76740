import { LIMITS } from "../entry/fields.ts";
import { redactSecrets } from "../scan/secrets.ts";
import { withoutMarker } from "../text/markdown.ts";
import { oneLine } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";

const SHORTENED_BYTES = 120;

/** The title for a body that was given none: its first line of text. */
export async function titleFrom(body: string): Promise<string | undefined> {
  const firstLine = body.split("\n").find((line) => /[^\s\-=*_`~#>]/.test(line) && !/^\s*(?:```|~~~)/.test(line));
  if (!firstLine) return undefined;
  // Masked before it is shortened, which could leave a part of a secret that no rule knows.
  const title = await redactSecrets(oneLine(withoutMarker(firstLine)));
  return title.length > LIMITS.titleCharacters ? shorten(title, SHORTENED_BYTES) : title;
}
