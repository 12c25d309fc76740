import fc from "fast-check";
import { expect, test } from "vitest";
import { expandBraces, matchesWord } from "../../src/text/glob.ts";

test("matches what the equivalent regular expression matches", () => {
  const textOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  const property = fc.property(textOf("ab/*?"), textOf("aAb/"), (pattern, name) => {
    const expression = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`, "i");
    return matchesWord(pattern, name) === expression.test(name);
  });
  fc.assert(property, { numRuns: 5000 });
});

test("a pattern that would stall a regular expression gets an answer", () => {
  expect(matchesWord(`${"*a".repeat(200)}b`, "a".repeat(2000))).toBe(false);
});

test("braces expand as in a shell, up to a limit", () => {
  expect(expandBraces("{a,b{c,}}{}")).toEqual(expect.arrayContaining(["a{}", "bc{}", "b{}"]));
  expect(expandBraces("{a,b}".repeat(100))).toBe(undefined);
});
