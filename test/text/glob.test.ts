import { expect, test } from "vitest";
import { matchesGlob } from "../../src/text/glob.ts";

test.each([
  ["src/*.ts", "src/a.ts", true],
  ["src/*.ts", "src/lib/a.ts", false],
  ["src/**/*.ts", "src/a.ts", true],
  ["*.{ts,tsx}", "deep/down/a.tsx", true],
  ["./src\\api", "src/api/a.ts", true],
  ["src/api", "src/apis/a.ts", false],
  ["/a.?s", "lib/a.ts", false],
  ["app/[id]/(x).ts", "app/[id]/(x).ts", true],
  [`${"*a".repeat(200)}b`, "a".repeat(250), false],
  ["{a,b}".repeat(150), "c", false],
])("a glob matches what it names and nothing else (%#)", (glob, path, matches) => {
  expect(matchesGlob(glob, path)).toBe(matches);
});
