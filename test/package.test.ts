import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newProject } from "./support/engram.ts";
import { writeFiles } from "./support/folders.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

const CONSUMER = `
import { add, type Entry, openWorkspace, search } from "${manifest.name}";

const workspace = await openWorkspace();
const entry: Entry = (await add(workspace, { title: "Use pnpm", type: "decision" })).entry;
const { results } = await search(workspace, { query: entry.title });
// @ts-expect-error
export const wrongOutput: number = entry.title;
// @ts-expect-error
export const wrongInput = () => search(workspace, { query: results });
`;

const scratch = mkdtempSync(join(tmpdir(), "engram-pack-"));
let packed: { filename: string; unpackedSize: number; files: { path: string }[] };

beforeAll(() => {
  // Some versions of npm run `prepare` despite --ignore-scripts, which would rebuild dist under the other tests.
  for (const name of [...manifest.files, "README.md", "LICENSE"]) {
    cpSync(join(checkout, name), join(scratch, name), { recursive: true });
  }
  writeFiles(scratch, { "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  [packed] = JSON.parse(execaSync("npm", ["pack", "--json", "--offline"], { cwd: scratch }).stdout);
}, 120_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A project with the tarball unpacked in its node_modules, and none of the packages that the build used. */
function consumer() {
  const { root, env } = newProject();
  const installed = join(root, "node_modules", manifest.name);
  mkdirSync(installed, { recursive: true });
  const tarball = readFileSync(join(scratch, packed.filename));
  execaSync("tar", ["-xzf", "-", "--strip-components=1"], { cwd: installed, input: tarball });
  return { root, installed, run: (file, ...args) => execaSync(file, args, { cwd: root, env }).stdout };
}

test("the package holds the build, the schemas, the manual and the licences", () => {
  const files = packed.files.map(({ path }) => path);
  expect([...new Set(files.map((path) => path.split("/")[0]))].sort()).toEqual([
    ".claude-plugin",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "openclaw.plugin.json",
    "package.json",
    "plugin",
    "schemas",
  ]);
  const built = readdirSync(join(checkout, "dist/cli/chunks")).map((name) => `dist/cli/chunks/${name}`);
  expect(files).toEqual(expect.arrayContaining([...built, "dist/LICENCES.txt", "schemas/entry.json"]));
});

test("an install is under 25 MB, fetches nothing else and runs no script", () => {
  expect(packed.unpackedSize).toBeLessThan(25e6);
  expect(Object.keys(manifest).filter((key) => /dependencies$/i.test(key))).toEqual(["devDependencies"]);
  expect(Object.keys(manifest.scripts).filter((name) => name.endsWith("install"))).toEqual([]);
});

test.each([
  ["dist/LICENCES.txt", ["zod", "isarray", "PDF.js", "@modelcontextprotocol/server", "web-tree-sitter"]],
  ["dist/ui/LICENCES.txt", ["force-graph", "bezier-js", "minisearch"]],
])("%s gives the terms of each package, not only its name", (file, names) => {
  const notices = readFileSync(join(scratch, file), "utf8").split(/\n\n={80}\n\n/);
  expect(notices.map((notice) => notice.split(/[ ,]/)[0])).toEqual(expect.arrayContaining(names));
  expect(notices.filter((notice) => !/permission|redistribution|public domain/i.test(notice))).toEqual([]);
});

test("the packed binary and library work on one store with no other package installed", () => {
  const { root, installed, run } = consumer();
  const engram = (...args) => run(process.execPath, join(installed, manifest.bin.engram), ...args);
  expect(engram("--version")).toBe(manifest.version);
  engram("init");
  engram("add", "Amounts are integer cents");
  writeFiles(root, {
    "use.mjs": `
      import { add, openWorkspace, search } from "${manifest.name}";
      const workspace = await openWorkspace();
      await add(workspace, { title: "Use pnpm" });
      console.log((await search(workspace, { query: "cent" })).results[0].title);`,
  });
  expect(run(process.execPath, "use.mjs")).toBe("Amounts are integer cents");
  expect(engram("search", "pnpm")).toContain("Use pnpm");
});

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("the packed types check in a strict project with module %s and resolution %s", (module, moduleResolution) => {
  const { root, run } = consumer();
  const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
  writeFiles(root, { "use.mts": CONSUMER, "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.mts"] }) });
  expect(run(process.execPath, join(checkout, "node_modules/typescript/bin/tsc"))).toBe("");
});
