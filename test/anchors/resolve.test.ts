import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatSpec } from "../../src/anchors/anchor.ts";
import { resolveAnchor } from "../../src/anchors/resolve.ts";
import { parseSpec } from "../../src/anchors/spec.ts";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";
import { repository } from "./repository.ts";

const FILES = {
  ".gitignore": ".env\nbuild/\n",
  ".env": "KEY=1",
  "src/pool.ts": "export class Pool { acquire() {} close() {} }\nclass Lease { close() {} }\n",
  "docs/C#/notes.md": "Use std::vector # always\n",
  "logo.png": Buffer.from([0x89, 0xff, 0xfe, 0]),
  "huge.txt": "x".repeat(2 * 1024 * 1024 + 1),
};

test.each([
  ["src/pool.ts", { path: "src/pool.ts" }],
  ["./src\\pool.ts#Pool.acquire", { path: "src/pool.ts", symbol: "Pool.acquire" }],
  ["src/pool.ts#Pool::acquire()", { path: "src/pool.ts", symbol: "Pool.acquire" }],
  ["src/pool.ts#acquire", { path: "src/pool.ts", symbol: "Pool.acquire" }],
  ["docs/C#/notes.md::std::vector # always", { path: "docs/C#/notes.md", quote: "std::vector # always" }],
])("resolves %s", async (spec, target) => {
  expect(await resolveAnchor(repository(FILES), spec)).toEqual({
    ...target,
    hash: expect.stringMatching(/^v1:[0-9a-f]{16}$/),
  });
});

test("a path is tried from the working folder, then from the root", async () => {
  const root = repository(FILES);
  for (const spec of ["pool.ts", "src/pool.ts", join(root, "src/pool.ts")]) {
    expect((await resolveAnchor(root, spec, join(root, "src"))).path).toBe("src/pool.ts");
  }
});

test.each([
  ["src/pol.ts#Pool", "does not exist", /^Nearest: src\/pool.ts/],
  ["src/pool.ts#Pool.aquire", "has no symbol", /^Nearest: src\/pool.ts#Pool.acquire/],
  ["src/pool.ts#close", "several symbols", /Pool.close, .*Lease.close/],
  ["docs/C#/notes.md::Use std::vektor", "does not contain", /Use std::vector/],
  ["docs/C#/notes.md#Use", "Symbols cannot be read", /Quote the text/],
  ["src/pool.ts#", "is not an anchor", /path#Symbol/],
  [`src/pool.ts::${"x".repeat(2001)}`, "at most 2000", /Quote/],
  [".env", "ignored by git", /committed/],
  [".git/config", "inside .git", /committed/],
  ["src", "is a folder", /text file/],
  ["logo.png", "not UTF-8", /text file/],
  ["huge.txt", "larger than 2 MiB", /text file/],
])("refusal %# says why and what to try", async (spec, message, hint) => {
  await expect(resolveAnchor(repository(FILES), spec)).rejects.toMatchObject({
    message: expect.stringContaining(message),
    hint: expect.stringMatching(hint),
  });
});

test("a file that is tracked in spite of an ignore rule can be anchored", async () => {
  const root = repository(FILES);
  writeFiles(root, { "build/keep.txt": "kept" });
  git(root, "add", "--force", "build/keep.txt");
  expect((await resolveAnchor(root, "build/keep.txt")).path).toBe("build/keep.txt");
});

test.skipIf(process.platform === "win32")("links are resolved before anything is decided", async () => {
  const root = repository(FILES);
  symlinkSync(temporaryFolder({ "secret.txt": "x" }), join(root, "out"));
  symlinkSync(".env", join(root, "settings"));
  symlinkSync("src", join(root, "lib"));
  await expect(resolveAnchor(root, "out/secret.txt")).rejects.toThrow("outside the work tree");
  await expect(resolveAnchor(root, "settings")).rejects.toThrow("ignored by git");
  expect((await resolveAnchor(root, "lib/pool.ts")).path).toBe("src/pool.ts");
});

test("any quote survives being written as a spec", () => {
  const quotes = fc.string({ unit: fc.constantFrom("#", ":", "a", " ", "\n", "é") }).map((text) => `x${text}`.trim());
  fc.assert(
    fc.property(quotes, (quote) => {
      expect(parseSpec(formatSpec({ path: "a.md", quote }))).toEqual({ path: "a.md", quote });
    }),
  );
});
