import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { matchesGlob } from "../../src/guard/glob.ts";

test.each([
  ["web/**", "web", true],
  ["web/", "web/app/a.ts", true],
  ["*.sql", "db/up/1.SQL", true],
  ["/db", "api/db", false],
  ["./src/*.{ts,tsx}", "src/a.tsx", true],
  ["src/*.ts", "src/a/b.ts", false],
  ["src\\api\\**", "src/api/a.ts", true],
  ["app/(auth)/[id]/**", "app/(auth)/[id]/page.tsx", true],
  [`${"*a".repeat(200)}b`, "a".repeat(2000), false],
  [`${"**/a/".repeat(100)}b`, "a/".repeat(1000), false],
  ["{a,b}".repeat(100), "a".repeat(100), false],
])("case %#", (glob, path, expected) => expect(matchesGlob(glob, path)).toBe(expected));

test("agrees with picomatch on a path or one of its folders", () => {
  const parts = fc.array(fc.constantFrom("a", "b", "*", "**", "a*", "*b", "?", "{a,ab}"), { maxLength: 3 });
  const names = fc.array(fc.constantFrom("a", "b", "ab", "ba"), { minLength: 1, maxLength: 5 });
  const property = fc.property(parts, names, (middle, path) => {
    const glob = ["a", ...middle, "b"].join("/");
    const expected = path.some((_, at) => picomatch(glob)(path.slice(0, at + 1).join("/")));
    return matchesGlob(glob, path.join("/")) === expected;
  });
  fc.assert(property, { numRuns: 2000 });
});
