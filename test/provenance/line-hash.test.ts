import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lineHash } from "../../src/provenance/line-hash.ts";

test("is SHA-256 for every length of padding, and for any text", () => {
  const agrees = (text) => void expect(lineHash(text)).toBe(hash("sha256", text));
  for (let length = 0; length < 200; length++) agrees("x".repeat(length));
  fc.assert(fc.property(fc.string({ unit: "binary", maxLength: 2000, size: "max" }), agrees));
});
