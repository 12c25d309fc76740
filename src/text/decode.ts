import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";

export type TextEncoding = "utf-8" | "utf-16le" | "utf-16be";

export function encodingOf(bytes: Uint8Array): TextEncoding {
  return getBOMEncoding(bytes) ?? "utf-8";
}

/** The text without its byte-order mark, or undefined when the bytes are not valid text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
