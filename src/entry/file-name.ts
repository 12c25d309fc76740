import { firstBytes } from "../text/shorten.ts";

const SLUG_BYTES = 60;

export function fileNameOf(id: string, title: string): string {
  return `${id}-${slugOf(title) || "engram"}.md`;
}

export function slugOf(title: string): string {
  const separators = /[\u0080-\uffff]/.test(title) ? /[^\p{L}\p{N}\p{M}]+/gu : /[^a-z0-9]+/g;
  const words = title.toLowerCase().normalize("NFC").replace(separators, "-").replace(/^-/, "");
  return firstBytes(words, SLUG_BYTES).replace(/-$/, "");
}
