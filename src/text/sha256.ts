import { createHash } from "node:crypto";
import { toLf } from "./lines.ts";

/** The hash that is stored for a text. Line ends are normalised, so every checkout gives the same. */
export function contentHash(text: string): string {
  return createHash("sha256").update(toLf(text)).digest("hex");
}
